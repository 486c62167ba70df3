// What splits vessels, and how the pieces of any regrouping come back into the world.
#pragma once

#include "vessel/topology.hpp"
#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const FireStage& command);
Result<VesselId> execute(WorldState& world, const Decouple& command);

/// Takes from a flying vessel the parts that its last step broke or burned.
void destroy_parts(WorldState& world, FlightState vessel, const Outcome& outcome);

/// Hands back a lent vessel whose centre of mass was at `old_centre`, after making `cuts` in it.
Result<VesselId> rearrange(WorldState& world, FlightState vessel, Vec3 old_centre,
                           std::span<const Cut> cuts, std::optional<EventKind> event);

/// The joints that part when the `fired` parts are told to let go, a port's docking among them.
std::vector<Cut> cuts_on_release(const Craft& craft, const std::vector<bool>& fired);
inline constexpr const char* nothing_to_release = "the part holds nothing that it can let go of";

RigidCraft rigid_of(const FlightState& vessel);

/// Gives the pieces to the keeper that `origin` had. Those of a resting vessel are then let fall.
std::optional<Error> hand_over(WorldState& world, const FlightState& origin,
                               std::vector<RigidCraft> pieces);

}  // namespace periapse
