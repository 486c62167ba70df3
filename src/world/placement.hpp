// Putting vessels in the care of the rails or the ground.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// A placement that is known to be possible.
using Destination = std::variant<Conic, Resting>;

inline constexpr double speed_limit = 299'792'458;  // m/s

Result<Destination> resolve(const WorldState& world, BodyId body, const Placement& placement);

/// Gives out the next id. The vessel is nowhere until it is moved.
VesselId create_vessel(WorldState& world, std::string_view name);
/// `time` is the present, or the end of a step that was finished early.
void move_vessel(WorldState& world, VesselId id, BodyId body, const Destination& destination,
                 Time time);

}  // namespace periapse
