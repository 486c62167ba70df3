#include "pilot/rocket/landing.hpp"

#include <algorithm>

#include "pilot/burn.hpp"
#include "pilot/rocket/canopies.hpp"
#include "pilot/rocket/descent.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

Progress short_of_a_landing(const Cockpit& cockpit) {
  return out_of_fuel(length(cockpit.gauges.surface_velocity), "a landing");
}

bool can_land_unpowered(const Cockpit& cockpit) {
  constexpr double fatal_speed = 50;  // m/s
  return cockpit.body.atmosphere.depth > 0 &&
         (length(cockpit.gauges.surface_velocity) < fatal_speed ||
          std::ranges::any_of(cockpit.craft().parts, is_packed));
}

/// Whether it is on its way out of the air again, too fast to be held down.
bool is_skipping(const Cockpit& cockpit) {
  return cockpit.body.atmosphere.depth > 0 && cockpit.climb_rate() > 0 && cockpit.net_gravity() < 0;
}

Progress brake_to_gate(Cockpit& cockpit, LandingMemory& memory) {
  Descent descent(cockpit, memory.site, memory.plan.is_lean);
  const double speed = length(descent.drift());
  const bool is_shedding = shed_by_plan(cockpit, memory.plan);
  if (!is_shedding && !keep_staged(cockpit) && !can_land_unpowered(cockpit))
    return short_of_a_landing(cockpit);
  if (cockpit.acceleration() == 0) return {};
  // Two seconds of thrust are left to the sinking, unless that much would keep it in orbit.
  const double last_drift = std::min(std::clamp(2 * cockpit.acceleration(), 8.0, slanting_speed),
                                     std::sqrt(cockpit.body.mu / cockpit.radius) / 6);
  if ((speed < last_drift || has_open_canopy(cockpit.craft())) && !is_shedding) {
    begin_sinking(cockpit, memory);
    return {};
  }
  const Vec3 push = descent.braking_push();
  const double error = cockpit.aim_thrust(normalized(push));
  cockpit.controls.throttle = is_shedding ? 0
                                          : std::min(cockpit.throttle_giving(length(push)),
                                                     throttle_for(cockpit, speed, error / 5));
  return {};
}

Progress sink_to_site(Cockpit& cockpit, LandingMemory& memory) {
  if (shed_by_plan(cockpit, memory.plan)) {
    begin_sinking(cockpit, memory);
  } else if (!keep_staged(cockpit) && !can_land_unpowered(cockpit)) {
    return short_of_a_landing(cockpit);
  }
  Descent(cockpit, memory.site, memory.plan.is_lean).sink(memory.stance);
  return {};
}

}  // namespace

bool shed_by_plan(Cockpit& cockpit, const LandingPlan& plan) {
  const Vec3 velocity = cockpit.gauges.surface_velocity;
  const bool has_air = cockpit.body.atmosphere.depth > 0;
  return length(has_air ? velocity : cockpit.level(velocity)) < plan.shedding_speed &&
         stage_down_to(cockpit, plan.stages_left);
}

void begin_sinking(Cockpit& cockpit, LandingMemory& memory) {
  const Craft& craft = cockpit.craft();
  const Rotation axes = craft.parts[craft.control].pose.rotation.inverse();
  const Pose from_centre = Pose{{}, axes} * Pose{-mass_properties(craft).centre};
  memory.stance = 0;
  for (const Part& part : craft.parts) {
    const auto bounds =
        bounds_of(part.type->shapes, {part.type->has<Wheel>() ? 1.0 : 0}, from_centre * part.pose);
    memory.stance = std::max(memory.stance, -bounds.low.z);
  }
  cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "gear", true});
  memory.phase = sinking;
}

Progress fly_landing(Cockpit& cockpit, LandingMemory& memory) {
  const LandingPlan& plan = memory.plan;
  if (cockpit.now < plan.start) return Progress::after(plan.start - cockpit.now);
  const bool hops = plan.arrival && (memory.phase == leaving_orbit || memory.phase == boosting);
  if ((cockpit.is_grounded() && !hops) || memory.phase == settling)
    return settle_on_ground(cockpit, memory);
  // The legs may break as it touches down.
  if (cockpit.gauges.height < gate_height) {
    memory.upright = upright_of(cockpit);
    memory.has_hung = memory.has_hung || has_open_canopy(cockpit.craft());
  }
  if ((memory.phase == braking || memory.phase == sinking) && is_skipping(cockpit)) {
    cockpit.controls = {.hold = Hold::surface_retrograde};
    memory.phase = entering;
  }
  if (cockpit.memory.burn) return fly_burn(cockpit);
  switch (memory.phase) {
    case leaving_orbit:
      return leave_orbit(cockpit, memory);
    case boosting:
      return boost_to_aim(cockpit, memory);
    case approaching:
      return cockpit.body.atmosphere.depth > 0 ? approach_air(cockpit, memory)
                                               : approach_ground(cockpit, memory);
    case braking:
      return brake_to_gate(cockpit, memory);
    case entering:
      return enter_air(cockpit, memory);
    case capturing:
      return capture_after_skip(cockpit, memory);
    default:
      return sink_to_site(cockpit, memory);
  }
}

}  // namespace periapse
