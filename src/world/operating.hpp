// The commands that work a vessel's controls and parts, and leave its joints alone.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const SetControls& command);
Result<VesselId> execute(WorldState& world, const SetEngine& command);
Result<VesselId> execute(WorldState& world, const SetPart& command);
Result<VesselId> execute(WorldState& world, const ControlFrom& command);
Result<VesselId> execute(WorldState& world, const LockTank& command);
Result<VesselId> execute(WorldState& world, const Deploy& command);
Result<VesselId> execute(WorldState& world, const TriggerGroup& command);

}  // namespace periapse
