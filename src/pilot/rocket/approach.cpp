// The first phases of a landing: the burn that leaves orbit or boosts toward a mark, and the wait
// until it is time to brake.
#include <fmt/format.h>

#include <algorithm>

#include "flight/over_ground.hpp"
#include "pilot/burn.hpp"
#include "pilot/rocket/landing.hpp"
#include "pilot/rocket/targeting.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

Planner::Plan plan_descent(const Cockpit& cockpit, const LandingPlan& plan) {
  const Conic conic = cockpit.orbit().conic;
  const bool meets_air =
      cockpit.body.atmosphere.depth > 0 && conic.periapsis() < cockpit.body.top_of_air();
  if (meets_air && (cockpit.radius < cockpit.body.top_of_air() || burn_duration(cockpit, 1) == 0))
    return std::vector<Node>{};
  if (plan.burn_time) {
    if (const auto burn = descent_burn(cockpit.body, conic, *plan.burn_time, plan))
      return std::vector{
          Node::from_change(*plan.burn_time, conic.state_at(*plan.burn_time), *burn)};
  }
  const double slack =
      std::min(plan.periapsis / 2, cockpit.body.atmosphere.depth > 0 ? infinity : 2500);
  if (conic.periapsis() - cockpit.body.radius < plan.periapsis + slack) return std::vector<Node>{};
  return planner_for(cockpit).change_apsis(Apsis::periapsis, plan.periapsis);
}

/// Near the ground it leans no further than leaves it climbing. In thick air it leans no sooner
/// than an ascent does, and no further off the airflow.
Vec3 safe_boost(const Cockpit& cockpit, Vec3 direction, double left) {
  constexpr double side_load = 1700;  // Pa rad
  const Instruments& gauges = cockpit.gauges;
  if (is_in_thick_air(cockpit.body, cockpit.altitude()) && cockpit.climb_rate() > 0) {
    const double speed = length(gauges.surface_velocity);
    const double progress =
        speed / std::min(std::sqrt(cockpit.body.mu / cockpit.body.radius), 2 * (speed + left) + 1);
    direction = within(direction, cockpit.up, pi / 2 * std::sqrt(progress));
  }
  if (gauges.dynamic_pressure > 0) {
    direction = within(direction, normalized(gauges.surface_velocity, cockpit.up),
                       side_load / gauges.dynamic_pressure);
  }
  if (gauges.height > 200) return direction;
  const double bearing = std::min(1.0, cockpit.throttle_giving(1.2 * cockpit.net_gravity()));
  const double most = elementary::atan2(std::sqrt(1 - bearing * bearing), bearing);
  return within(direction, cockpit.up, std::clamp((gauges.height - 10) / 20, 0.0, most));
}

double boost_throttle(const Cockpit& cockpit, double left, double error) {
  constexpr double most_pressure = 30e3;  // Pa
  if (cockpit.gauges.height < 200)
    return std::min(1.0, cockpit.throttle_giving(std::min(left, 3 * cockpit.net_gravity())));
  const double by_air = 1 + 4 * (1 - cockpit.gauges.dynamic_pressure / most_pressure);
  return std::min(throttle_for(cockpit, left, error / 3), std::max(by_air, 0.2));
}

/// On the way up through thick air it goes on, to make up for the drag.
bool has_boosted_enough(const Cockpit& cockpit, double left) {
  const Instruments& gauges = cockpit.gauges;
  const double drag = length(gauges.felt_acceleration -
                             normalized(gauges.available_thrust) * (gauges.thrust / gauges.mass));
  const bool is_dragged = drag > 1 && cockpit.climb_rate() > 0 && gauges.dynamic_pressure > 2000;
  return left < 0.05 + 0.4 * drag && !is_dragged;
}

/// In m at full throttle: the integral of the time that it takes to lose each part of its speed, by
/// Simpson's rule.
double stopping_distance(std::span<const StageReport> stages, double speed) {
  return speed * (4 * staged_burn_time(stages, speed / 2) + staged_burn_time(stages, speed)) / 6;
}

double time_to_brake_for_mark(const Cockpit& cockpit, const LandingPlan& plan,
                              std::span<const StageReport> stages) {
  const Conic conic = cockpit.orbit().conic;
  const Time abeam = plan.arrival.value_or(time_abeam(
      cockpit.body, conic, plan.mark, conic.next_passage(0, cockpit.now + -cockpit.turn_time())));
  const double speed = length(velocity_over_ground(cockpit.body, conic.state_at(abeam)));
  return abeam - cockpit.now - plan.braking_margin * stopping_distance(stages, speed) / speed - 2;
}

}  // namespace

std::optional<Progress> await_return(Cockpit& cockpit, LandingMemory& memory, double wait) {
  const auto leave = [&] { return Progress::failed("it is leaving " + cockpit.body.name); };
  if (wait < 60) return std::nullopt;
  const Trajectory path =
      cockpit.world.predict(cockpit.vessel.id, {.patches = 3, .revolutions = 1});
  if (path.patches.size() < 2 || path.patches[0].end - cockpit.now > wait)
    return wait == infinity ? std::optional(leave()) : std::nullopt;
  if (path.patches[0].ending == PatchEnd::soi_exit) return leave();
  const Patch& last = path.patches.back();
  const std::string& moon = cockpit.world.system()[path.patches[1].orbit.body].name;
  if (last.orbit.body != cockpit.body.id)
    return Progress::failed(fmt::format("{} lies in the way of its descent", moon));
  cockpit.remark(fmt::format("waits to pass {}", moon));
  memory = {};
  return Progress::after(last.start - cockpit.now + 1);
}

Progress leave_orbit(Cockpit& cockpit, LandingMemory& memory) {
  const LandingPlan& plan = memory.plan;
  if (plan.steers) memory.site.set_mark(plan.mark * cockpit.body.radius);
  if (!plan.steers) memory.site.hover_left = 0;
  memory.phase = plan.arrival ? boosting : approaching;
  if (plan.arrival) return Progress::after(0);
  Progress progress = begin_burn(cockpit, plan_descent(cockpit, plan), "the descent");
  progress.pause = 0;
  return progress;
}

/// Velocity-to-be-gained guidance: Battin, An Introduction to the Mathematics and Methods of
/// Astrodynamics, section 11.4. It thrusts along what it lacks of the velocity of Lambert's arc.
Progress boost_to_aim(Cockpit& cockpit, LandingMemory& memory) {
  const LandingPlan& plan = memory.plan;
  const Vec3 velocity = cockpit.vessel.state.velocity;
  const Vec3 lack = boost_velocity(cockpit, plan).value_or(velocity) - velocity;
  if (memory.boost_aim == Vec3{})
    cockpit.remark(fmt::format("boosts toward its mark, by {:.0f} m/s", length(lack)));
  if (length(lack) > 2 || memory.boost_aim == Vec3{})
    memory.boost_aim = normalized(lack, cockpit.up);
  const double left = std::max(dot(lack, memory.boost_aim), 0.0);
  const Vec3 direction = safe_boost(cockpit, memory.boost_aim, left);
  const bool helps = dot(direction, memory.boost_aim) > 0.5 || cockpit.gauges.height < 200;
  // What it lacks by then is across the airflow, and is left to the choice of its aim.
  const bool is_thwarted =
      !helps && cockpit.controls.throttle > 0 && cockpit.gauges.dynamic_pressure > 2000;
  const bool is_late =
      cockpit.now - plan.start > 0.7 * (plan.arrival.value_or(plan.start) - plan.start);
  if (cockpit.is_grounded() && (is_late || !keep_staged(cockpit)))
    return Progress::failed("it cannot lift off to reach its mark");
  if (!cockpit.is_grounded() &&
      (is_late || is_thwarted || has_boosted_enough(cockpit, left) || !keep_staged(cockpit))) {
    cockpit.cut_thrust();
    memory.phase = approaching;
    return {};
  }
  const double error = cockpit.aim_thrust(direction);
  cockpit.controls.brakes = false;
  cockpit.controls.rcs = cockpit.controls.rcs || !cockpit.can_turn();
  cockpit.controls.throttle = helps ? boost_throttle(cockpit, left, error) : 0;
  return {};
}

/// It brakes so as to stop at its mark; or else about the periapsis, or on a steep path, in time
/// for the ground.
Progress approach_ground(Cockpit& cockpit, LandingMemory& memory) {
  const LandingPlan& plan = memory.plan;
  const Vec3 velocity = cockpit.gauges.surface_velocity;
  const std::vector<StageReport> stages = analyse_stages(cockpit.craft());
  const double duration = staged_burn_time(stages, length(velocity));
  if (duration == 0) return out_of_fuel(length(velocity), "a landing");
  const double highest = cockpit.world.highest_ground(cockpit.body.id);
  const double periapsis = cockpit.orbit().conic.periapsis() - cockpit.body.radius;
  const bool is_steep = periapsis < highest;
  const double wait = plan.has_mark() && (plan.arrival || plan.burn_time)
                          ? time_to_brake_for_mark(cockpit, plan, stages)
                          : time_to_altitude(cockpit, std::max(highest, periapsis)) -
                                duration * (is_steep ? 1.2 : 0.5);
  if (auto detour = await_return(cockpit, memory, wait)) return *std::move(detour);
  const double lead = cockpit.turn_time();
  if (wait > lead + 1) return Progress::after(wait - lead);
  // No stage is fired before it has turned, since a solid motor could not wait.
  const double error = cockpit.aim_thrust(-normalized(velocity, -cockpit.up));
  const bool is_turning = error > 0.2 && !is_steep && cockpit.can_turn();
  if (wait > 2 || is_turning) return Progress::after(1);
  cockpit.remark(fmt::format("brakes from {:.0f} m/s, {} up", length(velocity),
                             format_length(cockpit.gauges.height)));
  memory.phase = braking;
  return {};
}

}  // namespace periapse
