// What joins two vessels.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const Dock& command);

/// With `aligns`, the ports are first drawn face to face, which conserves both momenta too.
Result<VesselId> dock(WorldState& world, const Dock& command, bool aligns);

}  // namespace periapse
