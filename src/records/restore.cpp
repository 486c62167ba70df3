// A snapshot to a scenario. Each keeper gets its vessels as they were, and none is handed over.
#include <algorithm>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "records/snapshot.hpp"
#include "world/idle_time.hpp"
#include "world/levelling.hpp"

namespace periapse {
namespace {

void restore_places(const Snapshot& snapshot, WorldState& world) {
  const Snapshot::Tracks& tracks = snapshot.tracks;
  for (std::size_t i = 0; i < snapshot.names.size(); ++i) {
    world.names.push_back(snapshot.names[i]);
    world.ground.add_slot();
    world.rails.add_slot();
    world.rails.resume(VesselId::at(i), {tracks.bodies[i], tracks.conics[i]},
                       {tracks.forecast_times[i], tracks.forecast_bodies[i],
                        Snapshot::forecast_kinds_by_code[tracks.forecast_kinds[i]]});
  }
  for (const Ground::Site& site : snapshot.sites) world.ground.put(site);
}

void restore_ledgers(Snapshot& snapshot, WorldState& world) {
  for (auto& [id, record] : snapshot.ledgers) {
    auto model = ledger_model(world, id);
    require(model->network.fits(record.stocks), "a ledger is not that of its craft");
    Ledger ledger(*world.system, std::move(model), std::move(record));
    require(ledger.due() >= world.time - 1, "a ledger has fallen behind");
    world.ledgers.set(id, std::move(ledger));
  }
  // Format 1 had none, and settled a vessel's charge when it was next read.
  for (const auto& [id, assembly] : world.assemblies) {
    if (world.ledgers.find(id) != nullptr || assembly.record().bearing == Assembly::Bearing::frozen)
      continue;
    open_ledger(world, id);
    const Ledger* opened = world.ledgers.find(id);
    if (opened == nullptr) continue;
    require(!opened->moves_mass(), "a ledger is missing");
    Ledger ledger = *opened;
    ledger.divert(*world.system, ledger.record().course, world.time);
    world.ledgers.set(id, std::move(ledger));
  }
}

void restore_state(Snapshot& snapshot, WorldState& world) {
  restore_places(snapshot, world);
  world.fleet.tick = snapshot.fleet_tick;
  for (FlightState& flight : snapshot.flights) world.fleet.put(std::move(flight));
  for (auto& [id, record] : snapshot.assemblies) world.assemblies.emplace(id, std::move(record));
  for (const auto& [id, alarm] : snapshot.alarms) world.alarms.set(id, alarm);
  for (const auto& [id, ride] : snapshot.rides) world.rides[id] = ride;
  world.tethers = std::move(snapshot.tethers);
  world.sightings.insert(snapshot.sightings.begin(), snapshot.sightings.end());
  world.overlaps = std::move(snapshot.overlaps);
  world.cheats = snapshot.cheats;
  for (const auto& flight : world.fleet.flights()) world.watch.note(flight->state().id);
  for (const auto& [id, assembly] : world.assemblies) world.watch.note(id);
  for (auto& [id, nodes] : snapshot.plans) world.plans[id] = std::move(nodes);
  for (const Body& body : world.system->bodies())
    world.reliefs[body.id.index()] = relief_with(*world.system, body.id, snapshot.levellings);
  world.levellings = std::move(snapshot.levellings);
  restore_ledgers(snapshot, world);
  world.parts_made = snapshot.parts_made;
  world.pending_events = std::move(snapshot.pending_events);
  world.pending_changes = std::move(snapshot.pending_changes);
  world.early_events = std::move(snapshot.early_events);
  if (snapshot.replay_end) world.replay = Replay(std::move(snapshot.replay), *snapshot.replay_end);
}

std::unique_ptr<Controller> restore_pilot(std::string_view state, const System& system) {
  std::unique_ptr<Pilot> pilot = must(Pilot::restore(state), "pilot");
  const auto is_known = [&](BodyId body) { return !body || system.contains(body); };
  const auto knows_bodies = [&](const MissionStep& step) {
    return is_known(step.body) && std::ranges::all_of(step.via, is_known);
  };
  require(std::ranges::all_of(pilot->mission().steps, knows_bodies) &&
              is_known(pilot->mission().goal.body),
          "a mission names a body that is missing");
  return pilot;
}

Seat restore_seat(const Snapshot::SavedSeat& seat, const System& system,
                  const ControllerFactory& factory) {
  if (!seat.kind) return {nullptr, Time::never()};
  const std::string state(seat.state.begin(), seat.state.end());
  if (*seat.kind == Pilot::kind_name) return {restore_pilot(state, system), seat.wake};
  const std::string subject = "controller " + quote(*seat.kind);
  auto controller = factory ? must(factory(*seat.kind, state), subject) : nullptr;
  if (!controller) throw Refusal({"only the program that saved it can restore it"}).about(subject);
  return {std::move(controller), seat.wake};
}

void restore_hosted_grounds(Snapshot& snapshot, const GroundFactory& factory) {
  for (const BodyId id : snapshot.hosted_grounds) {
    require(id.index() < snapshot.system.bodies.size(), "a ground model's body is missing");
    BodyDefinition& body = snapshot.system.bodies[id.index()];
    body.terrain.model = factory ? factory(body.name) : nullptr;
    if (!body.terrain.model)
      throw Refusal({"only the program that saved it can restore it"})
          .about("the ground of " + quote(body.name));
  }
}

}  // namespace

Scenario restore(Snapshot snapshot, const RecordOptions& options) {
  restore_hosted_grounds(snapshot, options.grounds);
  const auto system = must(System::create(std::move(snapshot.system)), "system");
  verify(snapshot, *system);
  Scenario scenario{
      .world = World(system, snapshot.time, options.executor, snapshot.steps_per_second),
      .active = snapshot.active,
      .duration = snapshot.duration,
      .has_game_axes = snapshot.has_game_axes,
      .pilot = snapshot.pilot,
      .console = std::move(snapshot.console)};
  WorldState& world = WorldAccess::state(scenario.world);
  restore_state(snapshot, world);
  for (const Snapshot::SavedSeat& seat : snapshot.seats)
    world.seats.push_back(restore_seat(seat, *system, options.controllers));
  return scenario;
}

}  // namespace periapse
