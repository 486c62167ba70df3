// Docking ports that find each other.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// Docks the two flying vessels, if a claw or a pair of their ports is within its limits. Returns
/// whether.
bool try_capture(WorldState& world, VesselPair pair);

/// Arms again each port that has left the range of every other. `near` are the flying pairs.
void rearm_ports(WorldState& world, std::span<const VesselPair> near);

}  // namespace periapse
