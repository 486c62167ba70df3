// The one place where a vessel with parts moves between the rails, the fleet and the ground.
//
// Whatever its keeper, a vessel is lent out as a `FlightState`, and handed back as one.
#pragma once

#include "world/checks.hpp"
#include "world/placement.hpp"

namespace periapse {

/// The time of the vessel's own state: its grid point if it flies, and otherwise the present.
Time clock_of(const WorldState& world, VesselId id);

/// As it is at `clock_of`, with its tanks, charge and heat brought up to date. It must have parts.
FlightState flight_state_of(const WorldState& world, VesselId id);
/// `flight_state_of`, for a vessel that will be handed back or launched: it brings the drag that it
/// owes. It refuses what `check_has_parts` does.
Result<FlightState> check_out(const WorldState& world, VesselId id);

/// Hands it to the rails or the ground, and calls it to flight if it has reason to fly, such as a
/// hold that may not have settled.
void park(WorldState& world, FlightState vessel, const Destination& destination);
/// Hands it to the fleet, whose grid point must be the time of its state.
void launch(WorldState& world, FlightState vessel);
/// The vessel keeps its last state for good, and those docked to it share its end.
void wreck(WorldState& world, FlightState vessel, Time time, EventKind cause);
/// Its parts now belong to another vessel.
void absorb(WorldState& world, const FlightState& vessel, Time time);

/// Hands back what was lent and changed, but not moved, to the same keeper.
void check_in(WorldState& world, FlightState vessel);

/// Changes its craft's name or its parts' tags, wherever it is, and disturbs nothing else.
void relabel(WorldState& world, VesselId id, const std::function<void(Craft&)>& edit);

/// Puts flying vessels on rails as one: the others ride with the heaviest.
void park_convoy(WorldState& world, std::span<const VesselId> members);
/// If it is one of a convoy, gives each of those its own orbit again, and calls them to flight.
void break_convoy(WorldState& world, VesselId id);

/// Has a parked vessel fly from the next grid point.
void call_to_flight(WorldState& world, VesselId id);
/// Deals with the earliest alarm, which must be due, once the rails have caught up.
void ring_alarm(WorldState& world);
/// Does what a flight's last step left for the world.
void follow_outcome(WorldState& world, VesselId id);

}  // namespace periapse
