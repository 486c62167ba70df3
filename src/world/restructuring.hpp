// What splits and joins vessels.
#pragma once

#include "vessel/topology.hpp"
#include "world/world_state.hpp"

namespace periapse {

Result<VesselId> execute(WorldState& world, const FireStage& command);
Result<VesselId> execute(WorldState& world, const Decouple& command);
Result<VesselId> execute(WorldState& world, const Dock& command);

/// With `aligns`, the ports are first drawn face to face, which conserves both momenta too.
Result<VesselId> dock(WorldState& world, const Dock& command, bool aligns);

/// Takes from a flying vessel the parts that its last step broke or burned.
void destroy_parts(WorldState& world, FlightState vessel, const Outcome& outcome);

/// `lend`, for a command: the vessel may be one that has no parts, or none at all.
Result<FlightState> borrow(const WorldState& world, VesselId id);
Result<PartIndex> find_part(const Craft& craft, PartId id);
bool has_clamp(const Craft& craft);

/// Hands back a lent vessel whose centre of mass was at `old_centre`, after making `cuts` in it.
Result<VesselId> rearrange(WorldState& world, FlightState vessel, Vec3 old_centre,
                           std::span<const Cut> cuts, std::optional<EventKind> event);

}  // namespace periapse
