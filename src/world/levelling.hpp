#pragma once

#include <span>

#include "world/world_state.hpp"

namespace periapse {

/// Makes the ground meet a vessel that has been put to rest, or the sea deep enough for it.
void level_ground_under(WorldState& world, const FlightState& vessel, const Resting& resting);

/// Undoes the levellings at `position` that no vessel but `leaving` stands on or flies over.
void restore_ground(WorldState& world, BodyId body, Vec3 position, VesselId leaving);

/// A body's own ground, shaped by those of `levellings` that are on it.
Relief relief_with(const System& system, BodyId body, std::span<const Levelling> levellings);

}  // namespace periapse
