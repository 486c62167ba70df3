// The commands to a part's modules. All but the first two are other spellings of those.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const SetField& command);
Result<VesselId> execute(WorldState& world, const PerformAction& command);
Result<VesselId> execute(WorldState& world, const TriggerGroup& command);
Result<VesselId> execute(WorldState& world, const SetEngine& command);
Result<VesselId> execute(WorldState& world, const SetPart& command);
Result<VesselId> execute(WorldState& world, const Deploy& command);

}  // namespace periapse
