// From the ground to a circle: a gravity turn until the apoapsis is high enough, a coast, and a
// guided burn that arrives level at that height.
#include "pilot/rocket/ascent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/elementary.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/launch_window.hpp"
#include "pilot/lookout.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

constexpr double attack_pressure = 10e3;     // Pa at which `max_attack` is the limit
constexpr double insertion_tolerance = 800;  // m
constexpr int most_trims = 8;

/// Of the target's orbit, if the step has one at this body.
std::optional<Vec3> pole_of(const Cockpit& cockpit, VesselId target) {
  if (!cockpit.world.contains(target)) return std::nullopt;
  const VesselStatus other = cockpit.world.vessel(target);
  if (!other.conic || other.body != cockpit.body.id) return std::nullopt;
  return other.conic->normal();
}

class Ascent {
 public:
  Ascent(Cockpit& cockpit, const MissionStep& step, AscentMemory& memory)
      : cockpit_(cockpit),
        memory_(memory),
        gauges_(cockpit.gauges),
        body_(cockpit.body),
        target_(body_.radius + step.altitude.value_or(parking_altitude(cockpit.world, body_.id))),
        profile_(profile_for(cockpit.world, body_, step, memory.plan)),
        inclination_(step.inclination),
        pole_(pole_of(cockpit, step.target)),
        shortfall_(level_shortfall(step.inclination.value_or(0))) {}

  Progress fly() {
    if (memory_.phase != lifting && memory_.body && memory_.body != body_.id)
      return Progress::failed(body_.name + " has captured it on the way");
    memory_.body = body_.id;
    switch (memory_.phase) {
      case lifting:
        return await_window();
      case turning:
        return turn();
      case coasting_up:
        return coast();
      case inserting:
        return insert();
      default:
        return trim();
    }
  }

 private:
  [[nodiscard]] double key(std::optional<double> AscentProfile::* member) const {
    return (profile_.*member).value_or(0);
  }

  /// The level direction of the orbit that is wanted, where the vessel is.
  [[nodiscard]] Vec3 course(double inclination) const {
    if (pole_) return normalized(cross(*pole_, cockpit_.up), any_perpendicular(cockpit_.up));
    const Vec3 east = any_perpendicular(cockpit_.up);
    const Vec3 north = cross(cockpit_.up, east);
    const Vec3 velocity = cockpit_.level(cockpit_.vessel.state.velocity);
    const double eastward =
        std::clamp(elementary::sin_cos(inclination).cos / std::max(north.z, 1e-9), -1.0, 1.0);
    const double northward =
        std::sqrt(1 - eastward * eastward) * (dot(velocity, north) < -20 ? -1 : 1);
    return east * eastward + north * northward;
  }

  /// The level velocity that is still to be gained, at the top of the climb.
  [[nodiscard]] Vec3 level_shortfall(double inclination) const {
    const Vec3 velocity = cockpit_.level(cockpit_.vessel.state.velocity);
    return course(inclination) * std::sqrt(body_.mu / target_) -
           velocity * std::min(1.0, cockpit_.radius / target_);
  }

  [[nodiscard]] double apoapsis() const { return cockpit_.orbit().conic.apoapsis(); }

  /// The least that orbit would still take, with no losses.
  [[nodiscard]] double delta_v_to_orbit() const {
    const Vec3 velocity = cockpit_.vessel.state.velocity;
    const double climb = std::max(0.0, 2 * body_.mu * (1 / cockpit_.radius - 1 / target_));
    const double speed = std::sqrt(body_.mu / target_ + climb);
    return std::max(speed - length(velocity), length(shortfall_));
  }

  [[nodiscard]] Progress fall_short() const { return out_of_fuel(delta_v_to_orbit(), "orbit"); }

  [[nodiscard]] bool is_falling_back() const {
    return cockpit_.climb_rate() < -100 && cockpit_.altitude() < 0.4 * body_.atmosphere.depth;
  }

  [[nodiscard]] Progress fall_back() const {
    const double error = elementary::angle_between(gauges_.nose, cockpit_.controls.direction);
    const double share = cockpit_.acceleration() * cockpit_.radius * cockpit_.radius / body_.mu;
    std::string cause = "the air has turned its path down";
    if (share < 1) cause = fmt::format("its thrust is {:.2f} of its weight", share);
    if (error > to_radians(20))
      cause =
          fmt::format("it cannot steer: its nose is {:.0f} degrees off its aim", to_degrees(error));
    return Progress::failed(fmt::format("it falls back {:.0f} m/s short of orbit, since {}",
                                        delta_v_to_orbit(), cause));
  }

  Progress await_window() {
    const bool can_wait = cockpit_.is_grounded() && cockpit_.controls.throttle == 0;
    const double wait = pole_ && can_wait ? launch_wait(body_, cockpit_.up, *pole_) : 0;
    if (wait == 0) return lift_off();
    cockpit_.remark(fmt::format("waits {} for the target's plane",
                                format_duration(wait, cockpit_.world.system().calendar())));
    cockpit_.memory.since = cockpit_.now + wait;
    return Progress::after(wait);
  }

  Progress lift_off() {
    if (target_ < body_.radius + clear_altitude(cockpit_.world, body_.id) ||
        target_ > body_.soi_radius) {
      return Progress::failed(fmt::format("no orbit of {} is possible at {}",
                                          format_length(target_ - body_.radius), body_.name));
    }
    if (!cockpit_.is_grounded() && cockpit_.orbit().conic.periapsis() > body_.top_of_air()) {
      if (const std::string fault = plane_fault(cockpit_.orbit().conic, inclination_);
          !fault.empty())
        return Progress::failed(fault);
      memory_.phase = trimming;
      return Progress::after(0);
    }
    if (const double latitude = cockpit_.vessel.surface.latitude;
        !passes_over(inclination_, latitude)) {
      return Progress::failed(
          fmt::format("no orbit inclined at {:g} degrees passes over its latitude of {:.1f}",
                      to_degrees(inclination_.value_or(0)), to_degrees(latitude)));
    }
    return rise();
  }

  /// One that has fallen over tries to stand by its wheels, and then to leap from where it lies.
  [[nodiscard]] std::optional<Progress> stand_up() {
    constexpr double longest_try = 20;  // s
    const double tried = cockpit_.now - cockpit_.memory.since;
    const double upward = dot(normalized(gauges_.available_thrust, gauges_.nose), cockpit_.up);
    if (!cockpit_.is_grounded() || upward > 0.8) return std::nullopt;
    if (tried < longest_try && cockpit_.can_turn()) {
      cockpit_.controls = {};
      cockpit_.aim_thrust(cockpit_.up);
      return Progress{};
    }
    if (tried < (cockpit_.can_turn() ? longest_try : 0) + 3 || upward > 0.3) return std::nullopt;
    return Progress::failed("it lies level, and the ascent is for what stands on its tail");
  }

  Progress rise() {
    if (auto progress = stand_up()) return *std::move(progress);
    cockpit_.controls = {.throttle = std::min(1.0, cockpit_.throttle_giving(std::max(
                                                       key(&AscentProfile::max_acceleration),
                                                       1.2 * cockpit_.net_gravity())))};
    cockpit_.aim_thrust(cockpit_.up);
    if (!stage_down_to(cockpit_, memory_.plan.stages_left) && !keep_staged(cockpit_))
      return cockpit_.is_grounded() ? Progress::failed("it has no engine with fuel") : fall_short();
    const double tower = std::min(key(&AscentProfile::turn_speed), 40.0);  // m/s
    if (length(gauges_.surface_velocity) > tower && !cockpit_.is_grounded() &&
        (cockpit_.climb_rate() > tower / 2 || gauges_.height > 100)) {
      cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "gear", false});
      memory_.phase = turning;
    } else if (cockpit_.now - cockpit_.memory.since > 60 && cockpit_.climb_rate() < 1) {
      return Progress::failed(
          fmt::format("it does not lift off: its thrust is {:.2f} of its weight",
                      gauges_.thrust / (gauges_.mass * cockpit_.net_gravity())));
    }
    return {};
  }

  /// A pitch programme that follows the gravity turn of Culler and Fried, Journal of Applied
  /// Physics 28 (1957), as a power of its progress. It leans no further than both its speed and its
  /// height allow, so that a weak rocket does not sink and a strong one does not race through thick
  /// air.
  [[nodiscard]] double elevation_in_air() const {
    const double gained = length(gauges_.surface_velocity) - key(&AscentProfile::turn_speed);
    const double by_speed = std::max(0.0, gained) / std::sqrt(body_.mu / body_.radius);
    const double by_height = std::max(0.0, cockpit_.altitude()) / key(&AscentProfile::turn_end);
    const double progress = std::clamp(std::min(by_speed, by_height), 1e-30, 1.0);
    const double planned =
        pi / 2 * (1 - elementary::pow(progress, key(&AscentProfile::turn_shape)));
    const double time_left = cockpit_.climb_rate() / std::max(cockpit_.net_gravity(), 0.1);
    const double urgency =
        std::clamp(1 - time_left / key(&AscentProfile::time_to_apoapsis), 0.0, 1.0) *
        std::clamp((by_speed - 0.15) / 0.1, 0.0, 1.0);
    return std::max(planned, std::min(planned + urgency, to_radians(60)));
  }

  /// The constant-altitude ascent: what thrust does not bear its weight goes into level speed.
  [[nodiscard]] double elevation_in_vacuum() const {
    const bool is_clear = cockpit_.altitude() > key(&AscentProfile::turn_end);
    const double bearing = std::min(1.0, cockpit_.throttle_giving(1.3 * cockpit_.net_gravity()));
    const double to_bear =
        elementary::atan2(bearing, std::sqrt(std::max(0.0, 1 - bearing * bearing)));
    return std::max(to_bear, to_radians(is_clear ? 5 : 40));
  }

  /// `planned`, or as much more as it takes to clear the mountains ahead.
  [[nodiscard]] double elevation_over_ground(double planned) const {
    constexpr double foresight = 40;  // s
    const double most = std::min(cockpit_.acceleration(), key(&AscentProfile::max_acceleration));
    const double lift = Lookout(cockpit_).lift_to_clear(
        normalized(shortfall_) * (most * elementary::sin_cos(planned).cos), foresight);
    if (!(lift > 0)) return planned;
    return std::max(planned,
                    elementary::atan2(lift, std::sqrt(std::max(0.0, most * most - lift * lift))));
  }

  /// As `Cockpit::aim_thrust`, but with the nose kept as near to the airflow as the air demands.
  double aim_through_air(Vec3 direction) {
    cockpit_.aim_thrust(direction);
    Vec3& nose = cockpit_.controls.direction;
    if (gauges_.dynamic_pressure > 0)
      nose = within(nose, normalized(gauges_.surface_velocity, cockpit_.up),
                    key(&AscentProfile::max_attack) * attack_pressure / gauges_.dynamic_pressure);
    return elementary::angle_between(gauges_.nose, nose);
  }

  /// What it would take to lift the apoapsis to the target, at the least.
  [[nodiscard]] double delta_v_to_target() const {
    const double axis = cockpit_.orbit().conic.semi_major_axis();
    return (target_ - apoapsis()) * body_.mu /
           (4 * axis * axis * length(cockpit_.vessel.state.velocity));
  }

  [[nodiscard]] double limited_throttle() const {
    const double by_air =
        1 + 4 * (1 - gauges_.dynamic_pressure / key(&AscentProfile::max_pressure));
    const double by_heat = 1 + 8 * (0.75 - gauges_.heat);
    const double by_load = cockpit_.throttle_giving(key(&AscentProfile::max_acceleration));
    // It must still climb, and a gimbal needs thrust to steer by.
    const double least = cockpit_.throttle_giving(1.2 * cockpit_.net_gravity());
    return std::min({1.0, by_load, std::max({std::min(by_air, by_heat), least, 0.1})});
  }

  [[nodiscard]] double climbing_throttle() const {
    return std::min(limited_throttle(), 0.02 + throttle_for(cockpit_, delta_v_to_target(), 0));
  }

  Progress turn() {
    if (cockpit_.is_grounded()) return Progress::failed("it fell back to the ground");
    if (apoapsis() >= target_) {
      cockpit_.controls.throttle = 0;
      cockpit_.remark(apoapsis() < infinity
                          ? "coasts to an apoapsis of " + format_length(apoapsis() - body_.radius)
                          : "coasts at more than the speed of escape");
      memory_.phase = coasting_up;
      return {};
    }
    if (!keep_staged(cockpit_)) return fall_short();
    if (is_falling_back() && memory_.tumbling_ticks == 0) return fall_back();
    const double elevation = elevation_over_ground(
        body_.atmosphere.depth > 0 ? elevation_in_air() : elevation_in_vacuum());
    const double error = aim_through_air(elevated(normalized(shortfall_), cockpit_.up, elevation));
    cockpit_.controls.throttle = climbing_throttle();
    if (error > to_radians(75) && gauges_.dynamic_pressure > 500 && memory_.tumbling_ticks++ == 0)
      memory_.tumble_altitude = cockpit_.altitude();
    if (memory_.tumbling_ticks > 150 || (memory_.tumbling_ticks > 0 && cockpit_.climb_rate() < -30))
      return Progress::failed("it tumbled out of control from an altitude of " +
                              format_length(memory_.tumble_altitude));
    // What has passed its apoapsis with most of its speed goes straight on to the last burn.
    if (cockpit_.climb_rate() < 0 && cockpit_.altitude() > body_.atmosphere.depth / 2 &&
        gauges_.height > 3000)
      memory_.phase = inserting;
    return {};
  }

  void unpack() {
    for (const Part& part : cockpit_.craft().parts) {
      if (!part.shell.empty() && part.stage >= 0)
        cockpit_.commands.emplace_back(Deploy{cockpit_.vessel.id, part.id});
    }
    cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "solar", true});
  }

  Progress coast() {
    if (memory_.lead == 0)
      memory_.lead = staged_burn_time(cockpit_.craft(), length(shortfall_) / 2);
    const Conic conic = cockpit_.orbit().conic;
    const double wait =
        cockpit_.climb_rate() > 0 && conic.is_closed()
            ? conic.period() / 2 - conic.time_since_periapsis(cockpit_.now) - memory_.lead
            : 0;
    const bool is_in_air = gauges_.air.density > 0;
    if (wait <= 0) {
      memory_.phase = inserting;
      return Progress::after(0);
    }
    if (has_burning_solid(cockpit_)) {
      // Thrust that cannot be stopped is of most use along the ground.
      aim_through_air(normalized(shortfall_));
      memory_.lead = 0;
      return {};
    }
    if (gauges_.dynamic_pressure > 20) {
      // Drag wears the apoapsis down.
      cockpit_.aim_thrust(normalized(gauges_.surface_velocity));
      const bool sags = apoapsis() < target_ - (cockpit_.controls.throttle > 0 ? 0 : 1500);
      cockpit_.controls.throttle = sags && keep_staged(cockpit_) ? climbing_throttle() : 0;
      return {};
    }
    const Vec3 top = conic.state_at(cockpit_.now + wait).position;
    cockpit_.controls.throttle = 0;
    cockpit_.aim_thrust(normalized(shortfall_ - top * (dot(shortfall_, top) / dot(top, top))));
    return Progress::after(is_in_air ? std::min(wait, 2.0) : wait);
  }

  /// Cherry's E guidance (AIAA paper 64-638): the climb is steered as a cubic in time, to end level
  /// at the target when the speed is there: with a rise h and a climb rate v, its acceleration now
  /// is 6 h / T² - 4 v / T. In the last seconds the height is let go, and -2 v / T only brings it
  /// level.
  Progress insert() {
    if (cockpit_.is_grounded()) return Progress::failed("it fell back to the ground");
    const double time_left = cockpit_.burn_time(length(shortfall_));
    const bool is_ending = time_left < 6;
    const Vec3 along = normalized(cockpit_.level(cockpit_.vessel.state.velocity));
    const Vec3 to_circle =
        along * std::sqrt(body_.mu / cockpit_.radius) - cockpit_.vessel.state.velocity;
    if (dot(to_circle, along) < 0.05) return level_off(to_circle);
    if (!keep_staged(cockpit_)) return fall_short();
    if (is_falling_back()) return fall_back();
    if (cockpit_.acceleration() == 0) return {};
    const double time = std::max(time_left, 6.0);
    const double rise = is_ending ? 0 : target_ - cockpit_.radius;
    const double wanted = cockpit_.net_gravity() +
                          (6 * rise / time - (is_ending ? 2 : 4) * cockpit_.climb_rate()) / time;
    const double sine = std::clamp(wanted / cockpit_.acceleration(), -0.3, 0.7);
    const Vec3 heading = length(shortfall_) > 30 ? normalized(shortfall_) : along;
    const double error = aim_through_air(heading * std::sqrt(1 - sine * sine) + cockpit_.up * sine);
    cockpit_.controls.throttle =
        std::min(limited_throttle(),
                 throttle_for(cockpit_, dot(to_circle, along), is_ending ? 0 : error / 5));
    return {};
  }

  /// With the speed there, it is done; unless it would sink into the air before a trim.
  Progress level_off(Vec3 to_circle) {
    const double floor = body_.radius + clear_altitude(cockpit_.world, body_.id);
    const bool is_sinking = cockpit_.climb_rate() < -1 && cockpit_.radius > floor &&
                            cockpit_.orbit().conic.periapsis() < floor;
    if (is_sinking && !keep_staged(cockpit_)) return out_of_fuel(length(to_circle), "orbit");
    cockpit_.controls.throttle =
        is_sinking
            ? throttle_for(cockpit_, length(to_circle), cockpit_.aim_thrust(normalized(to_circle)))
            : 0;
    if (!is_sinking) memory_.phase = trimming;
    return {};
  }

  [[nodiscard]] bool is_near_target() const {
    const Conic conic = cockpit_.orbit().conic;
    const double wanted = target_ - body_.radius;
    return is_near_altitude(conic.periapsis() - body_.radius, wanted) &&
           is_near_altitude(conic.apoapsis() - body_.radius, wanted);
  }

  [[nodiscard]] Progress judge_orbit() const {
    const Conic conic = cockpit_.orbit().conic;
    if (!is_near_target() || cockpit_.vessel.situation != Situation::orbiting) {
      return Progress::failed(fmt::format("its orbit is {}, and it cannot trim that to {}",
                                          describe_orbit(cockpit_),
                                          format_length(target_ - body_.radius)));
    }
    if (!has_inclination(conic, inclination_)) {
      return Progress::failed(
          fmt::format("its orbit is inclined at {:.1f} degrees, and not at {:g}",
                      to_degrees(inclination_of(conic)), to_degrees(inclination_.value_or(0))));
    }
    return report_orbit(cockpit_);
  }

  [[nodiscard]] Planner::Plan plan_trim(bool is_of_periapsis) const {
    const Conic conic = cockpit_.orbit().conic;
    const double radius = is_of_periapsis ? std::min(target_, conic.apoapsis())
                                          : std::max(target_, conic.periapsis());
    return planner_for(cockpit_).change_apsis(is_of_periapsis ? Apsis::periapsis : Apsis::apoapsis,
                                              radius - body_.radius);
  }

  /// What guidance has missed, Hohmann burns mend, for as long as they make a difference.
  Progress trim() {
    if (cockpit_.memory.burn) return fly_burn(cockpit_);
    if (cockpit_.is_grounded()) return Progress::failed("it fell back to the ground");
    if (has_burning_solid(cockpit_)) return {};
    if (memory_.trims == 0) unpack();
    const Conic conic = cockpit_.orbit().conic;
    const double high_miss = std::abs(conic.apoapsis() - target_);
    const double low_miss = std::abs(conic.periapsis() - target_);
    const bool is_high_wrong = high_miss > insertion_tolerance;
    const bool is_low_wrong = low_miss > insertion_tolerance;
    const double miss = high_miss + low_miss;
    const bool is_stuck = std::abs(std::exchange(memory_.last_miss, miss) - miss) < miss / 100;
    if ((!is_high_wrong && !is_low_wrong) || is_stuck || ++memory_.trims > most_trims)
      return judge_orbit();
    const bool periapsis_first = is_low_wrong && conic.apoapsis() > target_ - insertion_tolerance &&
                                 (!is_high_wrong || conic.periapsis() < target_);
    const bool must_lower = conic.periapsis() > target_ + insertion_tolerance;
    Planner::Plan plan = plan_trim(periapsis_first || must_lower);
    // A trim that is too fine to steer must not hold up a greater one.
    if (is_below(plan, finest_burn(cockpit_))) plan = plan_trim(low_miss > high_miss);
    if (is_near_target() && is_below(plan, finest_burn(cockpit_))) return judge_orbit();
    return begin_burn(cockpit_, plan, "a trim of the orbit");
  }

  Cockpit& cockpit_;
  AscentMemory& memory_;
  const Instruments& gauges_;
  const Body& body_;
  double target_;  // m from the centre
  AscentProfile profile_;
  std::optional<double> inclination_;
  std::optional<Vec3> pole_;
  Vec3 shortfall_;
};

}  // namespace

AscentProfile profile_for(const World& world, const Body& body, const MissionStep& step,
                          const AscentPlan& plan) {
  const double depth = body.atmosphere.depth;
  AscentProfile profile{.turn_speed = depth > 0 ? 40 : 8,
                        .turn_end = depth > 0 ? 0.75 * depth : world.highest_ground(body.id) + 300,
                        .turn_shape = 0.5,
                        .max_pressure = 30e3,
                        .max_acceleration = 40,
                        .max_attack = 0.17,
                        .time_to_apoapsis = 40};
  for (const AscentProfile& chosen : {plan.profile, step.profile}) {
    for (const ProfileKey& key : profile_keys()) {
      if (chosen.*key.member) profile.*key.member = chosen.*key.member;
    }
  }
  return profile;
}

Progress fly_ascent(Cockpit& cockpit, const MissionStep& step, AscentMemory& memory) {
  return Ascent(cockpit, step, memory).fly();
}

}  // namespace periapse
