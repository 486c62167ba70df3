// The commands that steer a vessel.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const SetControls& command);
Result<VesselId> execute(WorldState& world, const SetLoad& command);
Result<VesselId> execute(WorldState& world, const SetTracks& command);
Result<VesselId> execute(WorldState& world, const ControlFrom& command);

}  // namespace periapse
