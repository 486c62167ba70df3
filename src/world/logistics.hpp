// The commands that move resources, and that tie vessels together.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const TransferResource& command);
Result<VesselId> execute(WorldState& world, const TransferCrew& command);
Result<VesselId> execute(WorldState& world, const AddResource& command);
Result<VesselId> execute(WorldState& world, const LockTank& command);
Result<VesselId> execute(WorldState& world, const Tow& command);
Result<VesselId> execute(WorldState& world, const CastOff& command);

}  // namespace periapse
