// Through the air, as often as it takes, to a circular orbit. Each pass is rehearsed for its depth.
#include <fmt/format.h>

#include <algorithm>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/planning_job.hpp"
#include "pilot/route/air_pass.hpp"
#include "pilot/route/kicks.hpp"
#include "pilot/route/reshaping.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

enum AerobrakingPhase : std::uint8_t {
  choosing_depth,
  aiming_pass,
  meeting_air,
  passing_air,
  leaving_air,
  rounding_orbit
};

constexpr int most_passes = 40;
constexpr double rehearsal_time = 60;  // s left for the search, in which the world moves on
constexpr double last_excess = 0.02;   // of the radius; an apoapsis that much too high is burnt off

struct AerobrakingMemory {
  int phase = choosing_depth;
  int passes = 0;
  double depth = 0;  // m of altitude, of the next periapsis
  int looks = 0;     // in this phase
  std::optional<bool> is_nose_first;
  PlanningJob<PassDepth> job;
  Reshaping circle;
  int parts = 0;  // as the phase began
};

void persist(auto& field, AerobrakingMemory& it) {
  field("phase", it.phase);
  field("passes", it.passes);
  field("depth", it.depth);
  field("looks", it.looks);
  field("is_nose_first", it.is_nose_first);
  field("job", it.job);
  field("circle", it.circle);
  field.added("parts", it.parts);
}

class Aerobraking {
 public:
  Aerobraking(Cockpit& cockpit, AerobrakingMemory& memory, double altitude)
      : cockpit_(cockpit),
        memory_(memory),
        body_(cockpit.body),
        altitude_(altitude),
        periapsis_(cockpit.orbit().conic.periapsis() - body_.radius),
        apoapsis_(cockpit.orbit().conic.apoapsis() - body_.radius) {}

  Progress fly() {
    const bool is_nose_first = memory_.is_nose_first.value_or(false);
    switch (memory_.phase) {
      case choosing_depth:
        return choose();
      case aiming_pass:
        return then(aim_pass(cockpit_, memory_.depth, is_nose_first, memory_.looks), meeting_air);
      case meeting_air:
        return then(meet_air(cockpit_, is_nose_first), passing_air);
      case passing_air:
        return pass();
      case leaving_air:
        return leave_air();
      default:
        return reshape_orbit(cockpit_, {StepKind::circularise}, memory_.circle);
    }
  }

 private:
  [[nodiscard]] int part_count() const { return static_cast<int>(cockpit_.craft().parts.size()); }

  Progress enter(AerobrakingPhase phase) {
    memory_.phase = phase;
    memory_.looks = 0;
    memory_.parts = part_count();
    return Progress::after(0);
  }

  Progress then(const Progress& progress, AerobrakingPhase next) {
    return progress.kind == Progress::Kind::done ? enter(next) : progress;
  }

  Progress choose() {
    if (memory_.job.is_running()) return hear();
    if (time_to_air(cockpit_) < rehearsal_time + 2 * cockpit_.turn_time())
      return enter(meeting_air);
    const bool is_low = apoapsis_ < altitude_ + last_excess * (body_.radius + altitude_);
    if (is_low || memory_.passes == most_passes || cockpit_.pilot.is_rehearsing)
      return enter(leaving_air);
    if (cockpit_.climb_rate() > 0 && apoapsis_ + body_.radius > body_.soi_radius) return stay();
    const double lowest = cockpit_.world.highest_ground(body_.id) + 1000;
    memory_.job.start(
        cockpit_, choose_depth(Rehearsal(cockpit_), {altitude_, lowest, memory_.is_nose_first}));
    return Progress::after(PlanningJob<PassDepth>::interval);
  }

  Progress hear() {
    const std::optional<PassDepth> depth = memory_.job.poll();
    if (!depth) return Progress::after(PlanningJob<PassDepth>::interval);
    if (!depth->periapsis) {
      cockpit_.remark("finds no safe pass that would help, and brakes by its engines");
      return enter(leaving_air);
    }
    memory_.depth = *depth->periapsis;
    memory_.is_nose_first = depth->is_nose_first;
    cockpit_.remark(
        fmt::format("has rehearsed a pass at {}, with {:.0f}% of the heat that it can bear",
                    format_length(memory_.depth), 100 * depth->heat));
    return enter(aiming_pass);
  }

  Progress pass() {
    Progress progress = pass_through_air(cockpit_);
    if (progress.kind != Progress::Kind::done) return progress;
    ++memory_.passes;
    cockpit_.remark("comes out of the air, on " + describe_orbit(cockpit_));
    if (const int lost = memory_.parts - part_count(); lost > 0) {
      const std::string loss =
          fmt::format("has lost {} of its parts in the air of {}", lost, body_.name);
      if (burn_duration(cockpit_, 1) == 0)
        return Progress::failed("it " + loss + ", and has nothing left to burn with");
      cockpit_.remark(loss);
    }
    cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "solar", true});
    return stay();
  }

  /// The engines give what the air could not of a capture, or keep the vessel clear of a moon.
  Progress stay() {
    memory_.phase = choosing_depth;
    const double delta_v = braking_to_stay(cockpit_, cockpit_.now, 0);
    if (delta_v == 0) return Progress::after(0);
    return begin_turning_burn(cockpit_, {cockpit_.now, -delta_v}, "an orbit of " + body_.name);
  }

  /// By engines alone, and barely: from an ellipse, the air may yet be of use.
  Progress capture() {
    const Time time = cockpit_.orbit().conic.next_passage(0, cockpit_.now);
    if (time == Time::never() || cockpit_.pilot.is_rehearsing) return enter(rounding_orbit);
    memory_.phase = choosing_depth;
    return begin_braking(cockpit_, std::vector{Node{time, -braking_to_stay(cockpit_, time, 0)}},
                         "an orbit of " + body_.name);
  }

  /// Brings the periapsis to the altitude, by way of a circle if the apoapsis has fallen below
  /// that.
  Progress leave_air() {
    constexpr int most_burns = 6;
    if (is_near_altitude(periapsis_, altitude_) && periapsis_ > body_.atmosphere.depth)
      return apoapsis_ + body_.radius > body_.soi_radius ? capture() : enter(rounding_orbit);
    if (memory_.looks++ == most_burns) {
      return Progress::failed(fmt::format("it has not reached an orbit at {}: its path is {}",
                                          format_length(altitude_), describe_orbit(cockpit_)));
    }
    const Planner planner = planner_for(cockpit_);
    const std::string purpose = "an orbit at " + format_length(altitude_);
    if (apoapsis_ >= altitude_ || is_near_altitude(apoapsis_, altitude_)) {
      return begin_burn(cockpit_,
                        planner.change_apsis(Apsis::periapsis, std::min(altitude_, apoapsis_)),
                        purpose);
    }
    const bool is_clear = periapsis_ > body_.atmosphere.depth;
    return begin_burn(cockpit_,
                      is_clear ? planner.change_apsis(Apsis::apoapsis, altitude_)
                               : planner.circularise(Apsis::apoapsis),
                      purpose);
  }

  Cockpit& cockpit_;
  AerobrakingMemory& memory_;
  const Body& body_;
  double altitude_;  // m, as are the two that follow
  double periapsis_;
  double apoapsis_;
};

Progress aerobrake(Cockpit& cockpit, const MissionStep& step, AerobrakingMemory& memory) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  const Body& body = cockpit.body;
  if (body.atmosphere.depth == 0) return Progress::failed(body.name + " has no air to brake in");
  const double altitude = step.altitude.value_or(parking_altitude(cockpit.world, body.id));
  const double lowest = clear_altitude(cockpit.world, body.id);
  if (altitude <= lowest || altitude + body.radius >= body.soi_radius) {
    return Progress::failed(
        fmt::format("an orbit of {} must lie above {}, and within its sphere of influence",
                    body.name, format_length(lowest)));
  }
  return Aerobraking(cockpit, memory, altitude).fly();
}

}  // namespace

StepType aerobrake_step() { return make_step({"aerobrake", {}, {"altitude"}}, aerobrake); }

}  // namespace periapse
