// The phases of a landing that are flown through air, tail first.
#include <fmt/format.h>

#include <algorithm>

#include "pilot/burn.hpp"
#include "pilot/rocket/canopies.hpp"
#include "pilot/rocket/descent.hpp"
#include "pilot/rocket/landing.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

/// Before the air, or after a pass that did not slow it enough.
Progress await_air(Cockpit& cockpit, LandingMemory& memory) {
  const Body& body = cockpit.body;
  const Conic conic = cockpit.orbit().conic;
  cockpit.controls.throttle = 0;
  if (conic.apoapsis() > body.soi_radius && cockpit.climb_rate() > 0) {
    if (!keep_staged(cockpit))
      return Progress::failed("it skipped off the air, and is leaving " + body.name);
    memory.phase = capturing;
    return {};
  }
  if (conic.periapsis() > body.top_of_air())
    return Progress::failed("its path no longer meets the air of " + body.name);
  const double wait = time_to_altitude(cockpit, body.atmosphere.depth);
  if (auto detour = await_return(cockpit, memory, wait)) return *std::move(detour);
  return Progress::after(std::clamp(wait, 1.0, 1e6));
}

/// Returns whether the burn goes on.
bool slow_for_entry(Cockpit& cockpit, LandingMemory& memory) {
  if (memory.has_slowed) return false;
  const Vec3 velocity = cockpit.gauges.surface_velocity;
  const double excess = length(velocity) - memory.plan.entry_speed;
  memory.has_slowed = excess < 0.05 || !keep_staged(cockpit);
  if (memory.has_slowed) {
    cockpit.controls = {.hold = Hold::surface_retrograde};
    return false;
  }
  const double error = cockpit.aim_thrust(-normalized(velocity));
  cockpit.controls.throttle = throttle_for(cockpit, excess, error / 5);
  return true;
}

/// Above orbital speed, its path levels out by itself.
bool needs_power(const Cockpit& cockpit, const Descent& descent) {
  if (!(cockpit.acceleration() > 0)) return false;
  return (cockpit.net_gravity() > 0 && descent.wanted_lift(cockpit.gauges.height - 100) > 0) ||
         descent.slanting_throttle() > 0;
}

}  // namespace

Progress approach_air(Cockpit& cockpit, LandingMemory& memory) {
  const double wait =
      time_to_altitude(cockpit, cockpit.body.atmosphere.depth) - cockpit.turn_time() - 30;
  if (auto detour = await_return(cockpit, memory, wait)) return *std::move(detour);
  if (wait > 1) return Progress::after(wait);
  if (cockpit.climb_rate() > 0 && cockpit.gauges.dynamic_pressure > 500) {
    cockpit.controls = {.hold = Hold::surface_prograde};
    return Progress::after(0.5);
  }
  cockpit.controls = {.rcs = !cockpit.can_turn(), .hold = Hold::surface_retrograde};
  if (memory.plan.entry_speed == infinity && shed_by_plan(cockpit, memory.plan)) return {};
  cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "solar", false});
  cockpit.remark(
      fmt::format("turns to meet the air, at {:.0f} m/s", length(cockpit.gauges.surface_velocity)));
  memory.phase = entering;
  return {};
}

Progress enter_air(Cockpit& cockpit, LandingMemory& memory) {
  const LandingPlan& plan = memory.plan;
  const double height = cockpit.gauges.height;
  if (cockpit.altitude() >= cockpit.body.atmosphere.depth) return await_air(cockpit, memory);
  if (cockpit.climb_rate() > 0 && cockpit.controls.throttle == 0) return Progress::after(1);
  if (slow_for_entry(cockpit, memory) || shed_by_plan(cockpit, plan)) return {};
  arm_parachutes(cockpit, plan.canopies);
  const Descent descent(cockpit, memory.site, plan.is_lean);
  if (has_open_canopy(cockpit.craft())) cockpit.controls.hold = Hold::off;
  if (height < plan.powered_height && keep_staged(cockpit)) {
    if (plan.brakes_to_gate) {
      memory.phase = braking;
    } else if (needs_power(cockpit, descent)) {
      begin_sinking(cockpit, memory);
    }
  }
  if (height < 2000 && memory.low_ticks++ == 0)
    cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "gear", true});
  return Progress::after(height < plan.powered_height + 2e3 && cockpit.acceleration() > 0 ? 0.1
                                                                                          : 1);
}

/// Brakes until it will come round into the air again, clear of any moon.
Progress capture_after_skip(Cockpit& cockpit, LandingMemory& memory) {
  const Body& body = cockpit.body;
  const double highest = 0.8 * std::min(body.soi_radius, body.nearest_sphere);
  const Vec3 velocity = cockpit.vessel.state.velocity;
  const double excess = length(velocity) - std::sqrt(2 * body.mu * highest /
                                                     (cockpit.radius * (cockpit.radius + highest)));
  if (excess <= 0) {
    cockpit.controls = {.hold = Hold::surface_retrograde};
    cockpit.remark("has braked, after it skipped off the air");
    memory.phase = entering;
    return {};
  }
  if (!keep_staged(cockpit)) return out_of_fuel(excess, "an orbit of " + body.name);
  const double error = cockpit.aim_thrust(-normalized(velocity));
  // The air may have left it spinning, and a little thrust lets its gimbals help.
  cockpit.controls.throttle = std::max(throttle_for(cockpit, excess + 1, error / 3), 0.03);
  return cockpit.radius < highest ? Progress{} : Progress::failed("it is leaving " + body.name);
}

}  // namespace periapse
