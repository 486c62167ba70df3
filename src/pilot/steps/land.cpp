// Down to the ground: through the air behind a shield and under parachutes, or on the engines, by
// braking along the ground and then sinking upright.
#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"
#include "pilot/aeroplane/aeroplane.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/descent.hpp"
#include "pilot/staging.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

enum LandingPhase : std::uint8_t {
  leaving_orbit,
  approaching,
  braking,
  entering,
  sinking,
  settling,
  capturing
};

constexpr double approach_altitude = 5000;          // m of periapsis
constexpr double approach_clearance = 2000;         // m, at least, of that over the highest ground
constexpr double steepest_stance = to_radians(45);  // from upright; beyond it, a lander has toppled

enum class Dropped : std::uint8_t { first, last };

/// In the craft's frame, the way that its legs push; zero if it has none, or they disagree.
Vec3 upright_of(const Craft& craft) {
  Vec3 sum;
  double count = 0;
  for (const Part& part : craft.parts) {
    if (!part.type->figures<Wheel>().is_leg) continue;
    sum += part.pose.rotation * Vec3{0, 0, 1};
    ++count;
  }
  return length(sum) > count / 2 ? normalized(sum) : Vec3{};
}

bool has_wheel(const Part& part) { return part.type->has<Wheel>(); }

struct LandingMemory {
  int phase = leaving_orbit;
  int low_ticks = 0;  // in the air, near enough to the ground to lower its legs
  double stance = 0;  // m that it reaches below its centre, with its legs down
  Vec3 upright;       // in the craft's frame: the way that its legs push
  Time touchdown;
  LandingSite site;
  std::optional<WingedLanding> winged;
};

void persist(auto& field, LandingMemory& it) {
  field("phase", it.phase);
  field("attempts", it.low_ticks);
  field("reference", it.stance);
  field.added("upright", it.upright);
  field("mark", it.touchdown);
  field.added("site", it.site);
  field.added("winged", it.winged);
}

class Landing {
 public:
  Landing(Cockpit& cockpit, LandingMemory& memory)
      : cockpit_(cockpit),
        memory_(memory),
        gauges_(cockpit.gauges),
        body_(cockpit.body),
        descent_(cockpit, memory.site) {}

  Progress fly() {
    if (!body_.terrain.is_solid) return Progress::failed(body_.name + " has no ground to land on");
    if (cockpit_.is_grounded() || memory_.phase == settling) return settle();
    // The legs may break as it touches down.
    if (gauges_.height < gate_height) memory_.upright = upright_of(cockpit_.craft());
    if (cockpit_.memory.burn) return fly_burn(cockpit_);
    switch (memory_.phase) {
      case leaving_orbit:
        return leave_orbit();
      case approaching:
        return has_air() ? approach_air() : approach_ground();
      case braking:
        return brake();
      case entering:
        return enter_air();
      case capturing:
        return capture();
      default:
        return sink();
    }
  }

 private:
  [[nodiscard]] bool has_air() const { return body_.atmosphere.depth > 0; }

  [[nodiscard]] Progress fail_by_leaving() const {
    return Progress::failed("it is leaving " + body_.name);
  }

  [[nodiscard]] Progress fall_short() const {
    return out_of_fuel(length(gauges_.surface_velocity), "a landing");
  }

  /// Whether the mission ascends after this landing.
  [[nodiscard]] bool leaves_again() const {
    const std::vector<MissionStep>& steps = cockpit_.pilot.mission.steps;
    return std::ranges::count(std::span(steps).subspan(cockpit_.pilot.step), StepKind::ascend,
                              &MissionStep::kind) > 0;
  }

  /// Of the parts that pass `test`, the one that is dropped first, or last.
  template <class Test>
  [[nodiscard]] std::optional<PartIndex> find_part(Dropped when, const Test& test) const {
    const std::vector<int> drops = drop_stages(cockpit_.craft());
    const bool first = when == Dropped::first;
    std::optional<PartIndex> best;
    for (PartIndex i = 0; i < drops.size(); ++i) {
      if (test(cockpit_.craft().parts[i]) && (!best || (drops[i] > drops[*best]) == first))
        best = i;
    }
    return best;
  }

  Progress leave_orbit() {
    const double wanted =
        has_air() ? entry_altitude(body_)
                  : std::max(approach_altitude,
                             cockpit_.world.highest_ground(body_.id) + approach_clearance);
    memory_.phase = approaching;
    if (cockpit_.orbit().conic.periapsis() - body_.radius <
        wanted + std::min(wanted / 2, has_air() ? infinity : 2500))
      return Progress::after(0);
    return begin_burn(cockpit_, planner_for(cockpit_).change_apsis(Apsis::periapsis, wanted),
                      "the descent");
  }

  /// Until the path next comes down to this altitude; 0 if it is below, and infinite for never.
  [[nodiscard]] double time_to_altitude(double altitude) const {
    const Conic conic = cockpit_.orbit().conic;
    if (cockpit_.altitude() <= altitude) return 0;
    const Time time =
        conic.next_passage(-conic.time_to_radius(body_.radius + altitude), cockpit_.now);
    return time == Time::never() ? infinity : time - cockpit_.now;
  }

  /// If the path leaves this body within `wait`, it is planned afresh on its return, or fails.
  std::optional<Progress> await_return(double wait) {
    if (wait < 60) return std::nullopt;
    const Trajectory path =
        cockpit_.world.predict(cockpit_.vessel.id, {.patches = 3, .revolutions = 1});
    if (path.patches.size() < 2 || path.patches[0].end - cockpit_.now > wait) return std::nullopt;
    const Patch& last = path.patches.back();
    if (path.patches[0].ending == PatchEnd::soi_exit) return fail_by_leaving();
    const std::string& moon = cockpit_.world.system()[path.patches[1].orbit.body].name;
    if (last.orbit.body != body_.id)
      return Progress::failed(fmt::format("{} lies in the way of its descent", moon));
    cockpit_.remark(fmt::format("waits to pass {}", moon));
    memory_.phase = leaving_orbit;
    return Progress::after(last.start - cockpit_.now + 1);
  }

  [[nodiscard]] Air air_over_peaks() const {
    return body_.atmosphere.air_at(cockpit_.world.highest_ground(body_.id) + approach_clearance);
  }

  /// Whether parachutes alone may not do over high ground, as on Duna. It then keeps its lander.
  [[nodiscard]] bool is_air_thin() const {
    constexpr double thin = 0.08;  // kg/m3
    return air_over_peaks().density < thin;
  }

  /// One that is set for the thick air of the lowlands would not open over the highlands.
  void arm(const Part& parachute) {
    constexpr double least_pressure = 1013.25;  // Pa, as low as the game's setting goes
    const double pressure = std::max(air_over_peaks().pressure / 2, least_pressure);
    if (pressure < parachute.state<Parachute>().opening_pressure) {
      cockpit_.commands.emplace_back(
          SetField{cockpit_.vessel.id, parachute.id, "parachute", "opening_pressure", pressure});
    }
    cockpit_.commands.emplace_back(Deploy{cockpit_.vessel.id, parachute.id});
  }

  Progress approach_air() {
    const double wait = time_to_altitude(body_.atmosphere.depth) - cockpit_.turn_time() - 30;
    if (auto detour = await_return(wait)) return *std::move(detour);
    if (wait == infinity) return fail_by_leaving();
    if (wait > 1) return Progress::after(wait);
    cockpit_.controls = {.hold = Hold::surface_retrograde};
    const auto canopy = find_part(Dropped::last, [](const Part& part) {
      return part.type->has<Parachute>() && !part.state<Parachute>().is_spent;
    });
    const auto leg = is_air_thin() ? find_part(Dropped::first, has_wheel) : std::nullopt;
    if (canopy && !leaves_again() && shed_stage_below(cockpit_, leg.value_or(*canopy))) return {};
    // Those that stay with the controlling part are kept for the last landing.
    const std::vector<int> drops = drop_stages(cockpit_.craft());
    for (std::size_t i = 0; i < drops.size(); ++i) {
      const Part& part = cockpit_.craft().parts[i];
      if (part.type->has<Parachute>() && (drops[i] >= 0 || !leaves_again())) arm(part);
    }
    cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "solar", false});
    cockpit_.remark(
        fmt::format("turns to meet the air, at {:.0f} m/s", length(gauges_.surface_velocity)));
    memory_.phase = entering;
    return {};
  }

  /// Before the air, or after a pass that did not slow it enough.
  Progress await_air() {
    const bool leaves = cockpit_.orbit().conic.apoapsis() > body_.soi_radius;
    if (leaves && cockpit_.climb_rate() > 0) {
      if (!keep_staged(cockpit_))
        return Progress::failed("it skipped off the air, and is leaving " + body_.name);
      memory_.phase = capturing;
      return {};
    }
    const double wait = time_to_altitude(body_.atmosphere.depth);
    if (auto detour = await_return(wait)) return *std::move(detour);
    if (cockpit_.orbit().conic.periapsis() > body_.top_of_air())
      return Progress::failed("its path no longer meets the air of " + body_.name);
    return Progress::after(std::clamp(wait, 1.0, 1e6));
  }

  /// Brakes until it will come round into the air again, clear of any moon.
  Progress capture() {
    const double highest = 0.8 * std::min(body_.soi_radius, body_.nearest_sphere);
    const Vec3 velocity = cockpit_.vessel.state.velocity;
    const double excess =
        length(velocity) -
        std::sqrt(2 * body_.mu * highest / (cockpit_.radius * (cockpit_.radius + highest)));
    if (excess <= 0) {
      cockpit_.controls = {.hold = Hold::surface_retrograde};
      cockpit_.remark("has braked, after it skipped off the air");
      memory_.phase = entering;
      return {};
    }
    if (!keep_staged(cockpit_)) return out_of_fuel(excess, "an orbit of " + body_.name);
    const double error = cockpit_.aim_thrust(-normalized(velocity));
    cockpit_.controls.throttle = throttle_for(cockpit_, excess + 1, error);
    return cockpit_.radius < highest ? Progress{} : fail_by_leaving();
  }

  /// Above orbital speed, its path levels out by itself.
  [[nodiscard]] bool needs_power() const {
    if (!(cockpit_.acceleration() > 0)) return false;
    return (cockpit_.net_gravity() > 0 && descent_.wanted_lift(gauges_.height - 100) > 0) ||
           descent_.slanting_throttle() > 0;
  }

  Progress enter_air() {
    if (cockpit_.altitude() >= body_.atmosphere.depth) return await_air();
    if (descent_.hangs()) cockpit_.controls.hold = Hold::off;
    const double powered_height = is_air_thin() ? 20e3 : 8e3;  // m; higher up, drag is trusted
    if (gauges_.height < powered_height && keep_staged(cockpit_) && needs_power()) begin_sinking();
    if (gauges_.height < 2000 && memory_.low_ticks++ == 0)
      cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "gear", true});
    return Progress::after(
        gauges_.height < powered_height + 2e3 && cockpit_.acceleration() > 0 ? 0.1 : 1);
  }

  Progress approach_ground() {
    // It brakes about the periapsis, or on a steep path, in time for the ground.
    const double duration = staged_burn_time(cockpit_.craft(), length(gauges_.surface_velocity));
    if (duration == 0) return fall_short();
    const double highest = cockpit_.world.highest_ground(body_.id);
    const bool is_steep = cockpit_.orbit().conic.periapsis() < body_.radius + highest;
    const double wait =
        time_to_altitude(is_steep ? highest : cockpit_.orbit().conic.periapsis() - body_.radius) -
        duration * (is_steep ? 1.2 : 0.5);
    if (auto detour = await_return(wait)) return *std::move(detour);
    if (wait == infinity) return fail_by_leaving();
    const double lead = cockpit_.turn_time();
    if (wait > lead + 1) return Progress::after(wait - lead);
    // No stage is fired before it has turned, since a solid motor could not wait.
    const double error = cockpit_.aim_thrust(-normalized(gauges_.surface_velocity, -cockpit_.up));
    const bool is_turning = error > 0.2 && !is_steep && cockpit_.can_turn();
    if (wait > 2 || is_turning) return Progress::after(1);
    cockpit_.remark(fmt::format("brakes from {:.0f} m/s, {} up", length(gauges_.surface_velocity),
                                format_length(gauges_.height)));
    memory_.phase = braking;
    return {};
  }

  Progress brake() {
    const double speed = length(descent_.drift());
    const auto leg = speed < 150 ? find_part(Dropped::first, has_wheel) : std::nullopt;
    const bool is_shedding = leg && shed_stage_below(cockpit_, *leg);
    if (!is_shedding && !keep_staged(cockpit_)) return fall_short();
    if (cockpit_.acceleration() == 0) return {};
    // Two seconds of thrust are left to the sinking, unless that much would keep it in orbit.
    const double last_drift = std::min(std::max(8.0, 2 * cockpit_.acceleration()),
                                       std::sqrt(body_.mu / cockpit_.radius) / 6);
    if (speed < last_drift && !is_shedding) {
      begin_sinking();
      return {};
    }
    const Vec3 push = descent_.braking_push();
    const double error = cockpit_.aim_thrust(normalized(push));
    cockpit_.controls.throttle =
        std::min(cockpit_.throttle_giving(length(push)),
                 throttle_for(cockpit_, is_shedding ? infinity : speed, error / 5));
    return {};
  }

  void begin_sinking() {
    // How far it reaches below its centre, with its legs down.
    const Craft& craft = cockpit_.craft();
    const Rotation axes = craft.parts[craft.control].pose.rotation.inverse();
    const Pose from_centre = Pose{{}, axes} * Pose{-mass_properties(craft).centre};
    double stance = 0;
    for (const Part& part : craft.parts)
      stance = std::max(stance, -bounds_of(part.type->shapes, {part.type->has<Wheel>() ? 1.0 : 0},
                                           from_centre * part.pose)
                                     .low.z);
    memory_.stance = stance;
    cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "gear", true});
    memory_.phase = sinking;
  }

  Progress sink() {
    if (!keep_staged(cockpit_) && !has_air()) return fall_short();
    descent_.sink(memory_.stance);
    return {};
  }

  Progress settle() {
    if (memory_.phase != settling) memory_.touchdown = cockpit_.now;
    memory_.phase = settling;
    cockpit_.controls = {.brakes = true};
    // Its wheels keep it square to the ground while it rocks, which is long in feeble gravity.
    const double rocking_time =
        std::min(15 / std::sqrt(std::max(cockpit_.net_gravity(), 0.01)), 60.0);
    if (cockpit_.vessel.situation != Situation::splashed && gauges_.is_stepping &&
        memory_.upright != Vec3{} && cockpit_.now - memory_.touchdown < rocking_time)
      cockpit_.aim_thrust(Lookout(cockpit_).normal_under(cockpit_.vessel.state.position));
    if (gauges_.is_stepping && cockpit_.now - memory_.touchdown < 600) return Progress::after(0.5);
    if (gauges_.is_stepping) return Progress::failed("it does not come to rest");
    return judge_stance();
  }

  [[nodiscard]] Progress judge_stance() const {
    const Vec3 remembered = memory_.upright;
    const Vec3 upright = remembered != Vec3{} ? remembered : upright_of(cockpit_.craft());
    const double tilt = elementary::angle_between(cockpit_.vessel.attitude * upright, cockpit_.up);
    if (upright == Vec3{} || cockpit_.vessel.situation != Situation::landed ||
        tilt <= steepest_stance)
      return Progress::done("is down on " + body_.name);
    return Progress::failed(
        fmt::format("it has toppled on {}, and lies {:.0f} degrees off its legs", body_.name,
                    to_degrees(tilt)));
  }

  Cockpit& cockpit_;
  LandingMemory& memory_;
  const Instruments& gauges_;
  const Body& body_;
  Descent descent_;
};

Progress land(Cockpit& cockpit, const MissionStep& step, LandingMemory& memory) {
  if (!memory.winged && memory.phase == leaving_orbit && lands_on_wings(cockpit, step))
    memory.winged.emplace();
  if (memory.winged) return land_on_wings(cockpit, step, *memory.winged);
  return Landing(cockpit, memory).fly();
}

}  // namespace

StepType land_step() { return make_step({"land", {}, {"at"}}, land); }

}  // namespace periapse
