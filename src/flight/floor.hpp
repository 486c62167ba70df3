// How low a vessel with parts may go on rails. Distances are from the body's centre, and `reach` is
// the vessel's.
#pragma once

#include "celestial/ground/relief.hpp"

namespace periapse {

/// In m: more than a step carries anything below 25 km/s.
inline constexpr double handover_margin = 500;

/// Whether the floor is the ground itself, since that is uneven and comes near the top of any air.
/// Otherwise it is one sphere, over the air and all the ground.
bool floor_follows_ground(const Body& body, const Relief& relief, double reach);

/// An orbit that stays above this meets neither air nor ground.
double lowest_coast(const Body& body, const Relief& relief, double reach);

/// Where a vessel on any lower orbit leaves the rails, a step or more before it could touch.
double flight_floor(const Body& body, const Relief& relief, double reach);

/// Whether it is above the floor, or on an orbit that needs none.
bool can_coast(const Body& body, const Relief& relief, double reach, const State& state, Time time);

}  // namespace periapse
