// The commands that split and join vessels.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const FireStage& command);
Result<VesselId> execute(WorldState& world, const Decouple& command);
Result<VesselId> execute(WorldState& world, const Dock& command);

}  // namespace periapse
