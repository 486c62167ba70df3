#include "world/custody.hpp"

#include <algorithm>
#include <utility>

#include "flight/path_frame.hpp"
#include "modules/kind.hpp"
#include "vessel/part_queries.hpp"
#include "world/floor_time.hpp"
#include "world/idle_time.hpp"
#include "world/restructuring.hpp"
#include "world/skimming.hpp"

namespace periapse {
namespace {

using Bearing = Assembly::Bearing;

bool has_reason_to_fly(const FlightState& vessel) {
  if (vessel.helm.controls.keep_flying || is_trimmed_to_turn(vessel) || vessel.helm.is_pushed())
    return true;
  // Most vessels are ruled out without building their flight.
  const bool might = vessel.helm.controls != Controls{} ||
                     std::ranges::any_of(vessel.craft.parts, [](const Part& part) {
                       return has_busy_module(part) || !part.tracks.empty();
                     });
  return might && Flight(vessel).is_busy();
}

void store_assembly(WorldState& world, FlightState vessel, Time time, Bearing bearing,
                    const Turning& start) {
  const VesselId id = vessel.id;
  world.fleet.remove(id);
  world.alarms.cancel(id);
  world.watch.note(id);
  world.assemblies.insert_or_assign(
      id, Assembly({std::make_shared<const Craft>(std::move(vessel.craft)), vessel.helm, time,
                    bearing, start}));
  if (bearing == Bearing::frozen) return world.ledgers.set(id, std::nullopt);
  open_ledger(world, id);
}

/// Only a vessel that comes from flight has a settled hold, and only if that could act.
std::pair<Bearing, Turning> coasting_attitude(const FlightState& vessel, const Body& body,
                                              bool has_settled) {
  const Hold hold = vessel.helm.controls.hold;
  if (hold == Hold::off || !has_settled || vessel.authority == Vec3{})
    return {Bearing::free, {vessel.attitude, vessel.attitude * vessel.spin}};
  if (!follows_path(hold)) return {Bearing::steady, {vessel.attitude, {}}};
  const Rotation path = path_turning(hold, body, vessel.state).attitude;
  return {Bearing::on_path, {path.inverse() * vessel.attitude, {}}};
}

/// Only an attitude hold on a vessel that does not turn is settled without a step of flight.
bool must_turn(const FlightState& vessel) {
  constexpr double rounding = 1e-9;  // rad
  const Hold hold = vessel.helm.controls.hold;
  if (hold != Hold::attitude) return hold != Hold::off;
  return vessel.spin != Vec3{} ||
         length((vessel.helm.held * vessel.attitude.inverse()).turn()) > rounding;
}

/// After the vessel's place has been set.
void keep(WorldState& world, FlightState vessel, Time time, bool has_settled = false) {
  const VesselId id = vessel.id;
  const Body& body = (*world.system)[vessel.body];
  const bool rests = world.ground.find(id) != nullptr;
  const bool is_called =
      !has_settled && ((!rests && must_turn(vessel)) || has_reason_to_fly(vessel));
  const auto [bearing, start] =
      rests ? std::pair(Bearing::steady, Turning{vessel.attitude, angular_velocity(body)})
            : coasting_attitude(vessel, body, has_settled);
  store_assembly(world, std::move(vessel), time, bearing, start);
  if (!rests) world.alarms.set(id, {std::max(time, world.time)});
  if (is_called) call_to_flight(world, id);
}

/// Takes speed from a vessel on rails, and leaves it there, turning as it was.
void wear_down(WorldState& world, VesselId id, double loss) {
  const Assembly::Record record = world.assemblies.at(id).record();
  FlightState vessel = flight_state_of(world, id);
  vessel.helm.drag_owed = 0;
  const State slowed = vessel.state + State{{}, normalized(vessel.state.velocity) * -loss};
  if (const auto conic = Conic::from_state((*world.system)[vessel.body].mu, slowed, world.time))
    move_vessel(world, id, vessel.body, *conic, world.time);
  const Turning start = record.bearing == Bearing::on_path
                            ? record.start
                            : Turning{vessel.attitude, vessel.attitude * vessel.spin};
  store_assembly(world, std::move(vessel), world.time, record.bearing, start);
  world.alarms.set(id, {world.time});
}

void come_to_rest(WorldState& world, FlightState vessel, Time time) {
  const bool is_afloat = vessel.touch == Touch::water;
  if (std::exchange(vessel.helm.has_flown, false))
    world.report(
        {time, is_afloat ? EventKind::splashed : EventKind::landed, vessel.id, vessel.body});
  const Resting resting{(*world.system)[vessel.body].surface_point(vessel.state.position, time),
                        is_afloat};
  move_vessel(world, vessel.id, vessel.body, resting, time);
  keep(world, std::move(vessel), time, true);
}

}  // namespace

Time clock_of(const WorldState& world, VesselId id) {
  return world.fleet.find(id) != nullptr ? world.grid.time_of(world.fleet.tick) : world.time;
}

FlightState flight_state_of(const WorldState& world, VesselId id) {
  if (const Flight* flight = world.fleet.find(id)) return Flight(*flight).settled_state();
  const Assembly::Record& record = world.assemblies.at(id).record();
  const VesselStatus status = status_of(world, id);
  FlightState vessel{id,
                     status.body,
                     *record.craft,
                     record.helm,
                     status.state,
                     status.attitude,
                     status.attitude.inverse() * status.spin};
  if (!status.conic) {
    vessel.touch = status.situation == Situation::splashed ? Touch::water : Touch::ground;
    vessel.is_anchored = has_clamp(vessel.craft);
    vessel.helm.held = vessel.attitude;  // it has turned with the ground
  } else {
    vessel.acceleration = gravity_at((*world.system)[status.body], status.state.position);
  }
  if (record.bearing != Bearing::frozen) settle_idle_time(world, vessel);
  return vessel;
}

Result<FlightState> check_out(const WorldState& world, VesselId id) {
  if (auto error = check_has_parts(world, id)) return *error;
  FlightState vessel = flight_state_of(world, id);
  if (world.fleet.find(id) == nullptr) vessel.helm.drag_owed = drag_owed(world, id);
  return vessel;
}

void park(WorldState& world, FlightState vessel, const Destination& destination) {
  break_convoy(world, vessel.id);
  move_vessel(world, vessel.id, vessel.body, destination, world.time);
  keep(world, std::move(vessel), world.time);
}

void launch(WorldState& world, FlightState vessel) {
  const VesselId id = vessel.id;
  break_convoy(world, id);
  world.watch.note(id);
  world.rails.take_off(id);
  world.ground.lift(id);
  world.alarms.cancel(id);
  world.assemblies.erase(id);
  world.ledgers.set(id, std::nullopt);
  if (vessel.touch == Touch::nothing && vessel.aloft_time == 0) vessel.helm.has_flown = true;
  world.fleet.put(std::move(vessel)).look_around(world.surroundings(), world.fleet.tick);
}

void wreck(WorldState& world, FlightState vessel, Time time, EventKind cause) {
  world.report({time, cause, vessel.id, vessel.body});
  world.pending_changes.push_back({vessel.id, ChangeKind::removed});
  world.rails.take_off(vessel.id);
  world.ground.freeze(vessel.id, (*world.system)[vessel.body], vessel.state, time,
                      Situation::destroyed);
  for (const DockedVessel& guest : vessel.craft.docked) {
    if (!guest.id) continue;
    world.report({time, cause, guest.id, vessel.body});
    world.ground.freeze(guest.id, (*world.system)[vessel.body], vessel.state, time,
                        Situation::destroyed);
  }
  const Turning last{vessel.attitude, vessel.attitude * vessel.spin};
  const VesselId id = vessel.id;
  store_assembly(world, std::move(vessel), time, Bearing::frozen, last);
  if (cause == EventKind::removed) world.assemblies.erase(id);
}

void absorb(WorldState& world, const FlightState& vessel, Time time) {
  break_convoy(world, vessel.id);
  world.watch.note(vessel.id);
  world.pending_changes.push_back({vessel.id, ChangeKind::removed});
  world.rails.take_off(vessel.id);
  world.fleet.remove(vessel.id);
  world.alarms.cancel(vessel.id);
  world.assemblies.erase(vessel.id);
  world.ledgers.set(vessel.id, std::nullopt);
  world.ground.freeze(vessel.id, (*world.system)[vessel.body], vessel.state, time,
                      Situation::docked);
}

void check_in(WorldState& world, FlightState vessel) {
  const VesselId id = vessel.id;
  if (world.fleet.find(id) != nullptr) {
    world.watch.note(id);
    world.fleet.put(std::move(vessel));
    return;
  }
  break_convoy(world, id);
  const bool was_called = world.alarms.is_called(id);
  // Its centre of mass has moved as its tanks filled.
  const Ledger* ledger = world.ledgers.find(id);
  if (vessel.touch != Touch::nothing && ledger != nullptr && ledger->moves_mass()) {
    const Resting resting{
        (*world.system)[vessel.body].surface_point(vessel.state.position, world.time),
        vessel.touch == Touch::water};
    move_vessel(world, id, vessel.body, resting, world.time);
  }
  keep(world, std::move(vessel), world.time);
  if (was_called) call_to_flight(world, id);
}

void relabel(WorldState& world, VesselId id, const std::function<void(Craft&)>& edit) {
  if (Flight* flight = world.fleet.find(id)) return edit(flight->craft());
  const auto parked = world.assemblies.find(id);
  if (parked == world.assemblies.end()) return;
  Assembly::Record record = parked->second.record();
  Craft craft = *record.craft;
  edit(craft);
  record.craft = std::make_shared<const Craft>(std::move(craft));
  parked->second = Assembly(std::move(record));
}

void park_convoy(WorldState& world, std::span<const VesselId> members) {
  const Time time = world.grid.time_of(world.fleet.tick);
  const auto mass_of = [&](VesselId id) { return world.fleet.find(id)->mass_properties().mass; };
  const FlightState leader =
      world.fleet.find(std::ranges::max(members, {}, mass_of))->settled_state();
  const auto conic = Conic::from_state((*world.system)[leader.body].mu, leader.state, time);
  if (!conic) return;
  const Rotation back = leader.attitude.inverse();
  for (const VesselId id : members) {
    FlightState vessel = world.fleet.find(id)->settled_state();
    if (id != leader.id)
      world.rides[id] = {
          leader.id,
          {back * (vessel.state.position - leader.state.position), back * vessel.attitude}};
    move_vessel(world, id, leader.body, *conic, time);
    keep(world, std::move(vessel), time, true);
  }
}

void break_convoy(WorldState& world, VesselId id) {
  const auto own = world.rides.find(id);
  const VesselId leader = own == world.rides.end() ? id : own->second.leader;
  std::vector<FlightState> riders;
  for (const auto& [rider, ride] : world.rides) {
    if (ride.leader == leader) riders.push_back(flight_state_of(world, rider));
  }
  for (FlightState& rider : riders) {
    const VesselId rider_id = rider.id;
    world.rides.erase(rider_id);
    if (const auto conic =
            Conic::from_state((*world.system)[rider.body].mu, rider.state, world.time))
      move_vessel(world, rider_id, rider.body, *conic, world.time);
    keep(world, std::move(rider), world.time);
    call_to_flight(world, rider_id);
  }
  if (!riders.empty()) call_to_flight(world, leader);
}

void call_to_flight(WorldState& world, VesselId id) {
  world.alarms.set(id, {world.grid.round_up(world.time), true});
}

void ring_alarm(WorldState& world) {
  const VesselId id = world.alarms.next_vessel();
  divert_ledger(world, id);
  if (const auto skim = world.alarms.is_called(id) ? std::nullopt : skim_of(world, id)) {
    if (skim->due > world.time) return world.alarms.set(id, {skim->due});
    return wear_down(world, id, skim->loss);
  }
  const Time floor = world.alarms.is_called(id) ? world.time : floor_time(world, id);
  if (floor > world.time) {
    // A new sphere of influence has a floor of its own.
    world.alarms.set(id, {std::min(floor, world.rails.forecast(id).time)});
    return;
  }
  if (world.fleet.is_empty()) world.fleet.tick = world.grid.next(world.time);
  launch(world, *check_out(world, id));
}

void follow_outcome(WorldState& world, VesselId id) {
  Flight& flight = *world.fleet.find(id);
  const Outcome outcome = flight.outcome();
  const Time time = world.grid.time_of(world.fleet.tick);
  for (const Event& event : outcome.events) world.report(event);
  world.watch.note(id);
  if (outcome.next == Outcome::Next::wreck) {
    const Body& body = (*world.system)[flight.state().body];
    const bool is_star = !body.terrain.is_solid && !body.parent;
    return wreck(world, flight.settled_state(), time,
                 is_star ? EventKind::burned_up : EventKind::impact);
  }
  if (outcome.has_losses()) return destroy_parts(world, flight.settled_state(), outcome);
  if (outcome.next == Outcome::Next::rest) return come_to_rest(world, flight.settled_state(), time);
  if (outcome.next != Outcome::Next::rails) return;
  FlightState vessel = flight.settled_state();
  const auto conic = Conic::from_state((*world.system)[vessel.body].mu, vessel.state, time);
  if (!conic) return wreck(world, std::move(vessel), time, EventKind::burned_up);
  move_vessel(world, id, vessel.body, *conic, time);
  keep(world, std::move(vessel), time, true);
}

}  // namespace periapse
