// A scenario to a snapshot. It only reads: settling anything would change the run.
#include <algorithm>
#include <cmath>

#include "core/refusal.hpp"
#include "records/snapshot.hpp"

namespace periapse {
namespace {

void add_track(Snapshot::Tracks& tracks, const Orbit& orbit, const Forecast& forecast) {
  const auto& kinds = Snapshot::forecast_kinds_by_code;
  tracks.bodies.push_back(orbit.body);
  tracks.conics.push_back(orbit.conic);
  tracks.forecast_times.push_back(forecast.time);
  tracks.forecast_bodies.push_back(forecast.body);
  tracks.forecast_kinds.push_back(
      static_cast<std::uint8_t>(std::ranges::find(kinds, forecast.kind) - kinds.begin()));
}

void capture_vessels(const WorldState& world, Snapshot& snapshot) {
  for (std::size_t i = 0; i < world.names.size(); ++i) {
    const VesselId id = VesselId::at(i);
    snapshot.names.emplace_back(world.names[id]);
    add_track(snapshot.tracks, world.rails.orbit(id), world.rails.forecast(id));
    if (const Ground::Site* site = world.ground.find(id)) snapshot.sites.push_back(*site);
  }
  snapshot.fleet_tick = world.fleet.tick;
  for (const auto& flight : world.fleet.flights()) snapshot.flights.push_back(flight->state());
  for (const auto& [id, assembly] : world.assemblies)
    snapshot.assemblies.push_back({id, assembly.record()});
  for (const auto& [id, alarm] : world.alarms.all()) snapshot.alarms.push_back({id, alarm});
  for (const auto& [id, ledger] : world.ledgers.all())
    snapshot.ledgers.push_back({id, ledger.record()});
  for (const auto& [id, ride] : world.rides) snapshot.rides.push_back({id, ride});
  snapshot.tethers = world.tethers;
  snapshot.sightings.assign(world.sightings.begin(), world.sightings.end());
  snapshot.overlaps = world.overlaps;
  snapshot.cheats = world.cheats;
  for (const auto& [id, nodes] : world.plans) snapshot.plans.push_back({id, nodes});
}

Snapshot capture_uncontrolled(const Scenario& scenario) {
  const WorldState& world = WorldAccess::state(scenario.world);
  Snapshot snapshot;
  snapshot.system = world.system->definition();
  snapshot.steps_per_second = world.grid.steps_per_second;
  snapshot.time = world.time;
  capture_vessels(world, snapshot);
  snapshot.levellings = world.levellings;
  for (const Body& body : world.system->bodies()) {
    if (body.terrain.model) snapshot.hosted_grounds.push_back(body.id);
  }
  snapshot.parts_made = static_cast<std::uint32_t>(world.parts_made);
  snapshot.pending_events = world.pending_events;
  snapshot.pending_changes = world.pending_changes;
  snapshot.early_events = world.early_events;
  snapshot.replay.assign(world.replay.rest().begin(), world.replay.rest().end());
  snapshot.replay_end = world.replay.end();
  snapshot.active = scenario.active;
  snapshot.duration = scenario.duration;
  snapshot.has_game_axes = scenario.has_game_axes;
  return snapshot;
}

Snapshot::SavedSeat capture_seat(const Seat& seat) {
  if (!seat.controller) return {};
  const std::string state = seat.controller->save();
  return {seat.controller->kind(), {state.begin(), state.end()}, seat.wake};
}

}  // namespace

double duration_between(Time start, Time end) {
  const double nearest = end - start;
  return start + nearest < end ? std::nextafter(nearest, infinity) : nearest;
}

Snapshot capture(const Scenario& scenario) {
  Snapshot snapshot = capture_uncontrolled(scenario);
  for (const Seat& seat : WorldAccess::state(scenario.world).seats)
    snapshot.seats.push_back(capture_seat(seat));
  snapshot.pilot = scenario.pilot;
  snapshot.console = scenario.console;
  return snapshot;
}

Snapshot capture_recording(const Scenario& start, const World& end) {
  const std::span<const TimedCommand> log = end.command_log();
  require(WorldAccess::state(end).is_recording, "the world has kept no log of commands");
  require(start.world.time() <= (log.empty() ? end.time() : log.front().time),
          "its start is later than its log");
  Snapshot snapshot = capture_uncontrolled(start);
  snapshot.replay.assign(log.begin(), log.end());
  snapshot.replay_end = end.time();
  snapshot.duration = duration_between(start.world.time(), end.time());
  return snapshot;
}

}  // namespace periapse
