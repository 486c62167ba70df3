#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// A world with the same time, ground and cheats, in which that vessel is alone, as
/// `VesselId::at(0)`. It must have parts, and they keep their ids. The cost does not depend on how
/// many other vessels there are.
World solo_copy(const World& world, VesselId id);

}  // namespace periapse
