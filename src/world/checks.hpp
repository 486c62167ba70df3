// What many commands must make sure of, each with the words of its refusal.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// It exists, and is neither destroyed nor docked.
std::optional<Error> check_alive(const WorldState& world, VesselId id);
/// It is alive, and no bare object.
std::optional<Error> check_has_parts(const WorldState& world, VesselId id);
std::optional<Error> check_room(const WorldState& world, std::size_t more_vessels);
std::optional<Error> check_turning(const Rotation& attitude, Vec3 spin);

Result<PartIndex> find_part(const Craft& craft, PartId id);

}  // namespace periapse
