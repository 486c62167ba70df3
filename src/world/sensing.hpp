#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// An active sensor sees every vessel with parts; a passive one only thrust and active sensors.
bool can_see(const WorldState& world, const Part& sensor, VesselId other);

/// Reports what crosses the edges of the pair's sensors in the coming step, at its own time.
void sense(WorldState& world, VesselPair pair);

/// Ends the sightings whose sensor or vessel has gone.
void forget_lost_sightings(WorldState& world);

}  // namespace periapse
