// How two vessels at one body lie to each other, at the grid point that time is leaving.
#pragma once

#include "encounter/mover.hpp"
#include "world/world_state.hpp"

namespace periapse {

/// In m: by how much bounds must miss each other for a pair to count as apart.
inline constexpr double bounds_margin = 1.5;
/// In m: ports capture within this, beyond their own range, and re-arm beyond the other.
inline constexpr double capture_distance = 0.25;
inline constexpr double rearming_distance = 1;

/// With no exterior yet. Its position is from the body's centre.
Mover mover_of(const WorldState& world, VesselId id);

/// As seen from the first, with no exteriors.
std::array<Mover, 2> bare_movers_of(const WorldState& world, VesselPair pair);
/// The same, with their exteriors.
std::array<Mover, 2> movers_of(const WorldState& world, Watch& watch, VesselPair pair);

bool are_tethered(const WorldState& world, VesselPair pair);
bool ride_together(const WorldState& world, VesselPair pair);

/// Whether their bounds, with their exhaust, overlap in the coming step, or a tether joins them.
bool are_near(const WorldState& world, const Watch& watch, VesselPair pair);

/// Whether they could touch, dock or pull a tether taut within `lead` seconds, as they move now.
bool may_touch(const WorldState& world, Watch& watch, VesselPair pair, double lead);
/// In s: the lead at which a pair on rails is woken.
inline constexpr double waking_lead = 0.5;

/// Whether they touch, or hang on a taut tether, and have all but stopped moving on each other.
bool have_settled(const WorldState& world, Watch& watch, VesselPair pair);

/// For a pair of which neither flies: how long nothing can wake it, nor cross a sensor's edge.
double quiet_time(const WorldState& world, Watch& watch, VesselPair pair);

/// The two ends of a tether between the pair, or none if it joins others.
std::optional<std::array<Vec3, 2>> ends_of(const Tether& tether, VesselPair pair,
                                           const Mover& first, const Mover& second);

}  // namespace periapse
