// The commands that steer a vessel.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// Brings values past their range into it, as a lever would, and makes the directions unit. It
/// refuses what is not finite.
std::optional<Error> make_proper(Controls& controls);

Result<VesselId> execute(WorldState& world, const SetControls& command);
Result<VesselId> execute(WorldState& world, const SetLoad& command);
Result<VesselId> execute(WorldState& world, const SetTracks& command);
Result<VesselId> execute(WorldState& world, const ControlFrom& command);

}  // namespace periapse
