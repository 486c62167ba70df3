// The burns that send a vessel toward a place on the ground, as if there were no air.
#pragma once

#include "core/task.hpp"
#include "pilot/rocket/landing_plan.hpp"

namespace periapse {

/// The change of velocity at `time` that gives a plan's periapsis: over its `aim`, if it has one,
/// or else in the same plane and with the same climb rate. None if no burn then does.
std::optional<Vec3> descent_burn(const Body& body, const Conic& conic, Time time,
                                 const LandingPlan& plan);

/// The time of the cheapest such burn to a plan's aim, counting a wait as a small cost.
Task<std::optional<Time>> cheapest_burn_time(const Body& body, Conic conic, LandingPlan plan,
                                             Time from, Time until);

/// Whether a rocket that is climbing there should still keep to a gravity turn.
inline bool is_in_thick_air(const Body& body, double altitude) {
  return altitude < 0.3 * body.atmosphere.depth;
}

/// The velocity that it would need now, to fall to a plan's aim at its `arrival`.
std::optional<Vec3> boost_velocity(const Cockpit& cockpit, const LandingPlan& plan);

/// The `arrival` for which that boost, and the stop at its end, cost least.
Time cheapest_arrival(const Cockpit& cockpit, const LandingPlan& plan);

/// The time near `guess` at which the path is abeam of a body-fixed unit vector.
Time time_abeam(const Body& body, const Conic& conic, Vec3 place, Time guess);

}  // namespace periapse
