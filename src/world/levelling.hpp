#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// Makes the ground meet a vessel that has been put to rest, or the sea deep enough for it.
void level_ground_under(WorldState& world, const FlightState& vessel, const Resting& resting);

/// Undoes the levellings at `position` that no vessel but `leaving` stands on or flies over.
void restore_ground(WorldState& world, BodyId body, Vec3 position, VesselId leaving);

}  // namespace periapse
