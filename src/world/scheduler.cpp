#include "world/scheduler.hpp"

#include <algorithm>

#include "world/custody.hpp"
#include "world/encounters.hpp"

namespace periapse {
namespace {

void run_rails(WorldState& world, Time target) {
  const std::size_t known = world.pending_events.size();
  world.rails.advance_to(*world.system, world.reliefs, target, world.executor.get(),
                         world.pending_events);
  const std::size_t by_rails = world.pending_events.size();
  world.ledgers.advance_to(*world.system, target, world.executor.get(), world.pending_events);
  for (std::size_t i = known; i < by_rails; ++i) {
    const Event event = world.pending_events[i];
    if (world.assemblies.contains(event.vessel)) world.watch.note(event.vessel);
    if (event.kind != EventKind::impact) continue;
    const State last = world.rails.orbit(event.vessel).conic.state_at(event.time);
    world.ground.freeze(event.vessel, (*world.system)[event.body], last, event.time,
                        Situation::destroyed);
    world.pending_changes.push_back({event.vessel, ChangeKind::removed});
    // One with parts gets here only if it was placed underground.
    if (const auto found = world.assemblies.find(event.vessel); found != world.assemblies.end()) {
      Assembly::Record record = found->second.record();
      record.bearing = Assembly::Bearing::frozen;
      found->second = Assembly(std::move(record));
      world.alarms.cancel(event.vessel);
      world.ledgers.set(event.vessel, std::nullopt);
    }
  }
  if (by_rails == world.pending_events.size()) return;
  const auto first = world.pending_events.begin();
  std::ranges::inplace_merge(first + static_cast<std::ptrdiff_t>(known),
                             first + static_cast<std::ptrdiff_t>(by_rails),
                             world.pending_events.end(), {}, &Event::time);
}

void step_fleet(WorldState& world, std::span<const Group> groups) {
  world.fleet.step(world.surroundings(), world.executor.get());
  for (const Group& group : groups) hold_together(world, group);
  std::vector<VesselId> stirred;
  for (const auto& flight : world.fleet.flights()) {
    if (!flight->outcome().is_only(Outcome::Next::flight)) stirred.push_back(flight->state().id);
  }
  for (const VesselId id : stirred) follow_outcome(world, id);
}

Time next_wake(const WorldState& world) {
  Time first = Time::never();
  for (const Seat& seat : world.seats) first = std::min(first, seat.wake);
  return first;
}

bool is_step_due(const WorldState& world) {
  return !world.fleet.is_empty() && world.grid.time_of(world.fleet.tick) <= world.time;
}

void tick_controllers(World& facade, WorldState& world, Stopwatch* stopwatch) {
  for (std::size_t i = 0; i < world.seats.size(); ++i) {
    Seat& seat = world.seats[i];
    if (seat.wake > world.time && !(seat.follows_flight && is_step_due(world))) continue;
    world.queue.clear();
    const Time wish = seat.controller->tick(facade, world.queue);
    const Time soonest = world.grid.time_of(world.grid.next(world.time) + 1);
    seat.wake =
        wish < Time(Time::limit) ? world.grid.round_up(std::max(wish, soonest)) : Time::never();
    for (const Command& command : world.queue) {
      if (const auto done = apply_command(world, command); !done)
        seat.controller->refused(facade, command, done.error());
    }
    if (stopwatch != nullptr) stopwatch->lap(world.controller_times[i]);
  }
}

void replay_commands(WorldState& world) {
  while (world.replay.next_time() <= world.time)
    static_cast<void>(apply_command(world, world.replay.take()));
}

void release_events(WorldState& world) {
  std::vector<Event>& held = world.early_events;
  const auto due = std::ranges::upper_bound(held, world.time, {}, &Event::time);
  world.pending_events.insert(world.pending_events.end(), held.begin(), due);
  held.erase(held.begin(), due);
}

/// The next instant at which anything acts.
Time next_instant(const WorldState& world) {
  return std::min({world.fleet.is_empty() ? Time::never() : world.grid.time_of(world.fleet.tick),
                   world.early_events.empty() ? Time::never() : world.early_events[0].time,
                   world.alarms.next_time(), world.watch.next_time(world.grid, world.time),
                   next_wake(world), world.replay.next_time()});
}

}  // namespace

void run_until(World& world, Time target, Stopwatch* stopwatch) {
  WorldState& state = WorldAccess::state(world);
  const auto lap = [&](double FrameTimes::* total) {
    if (stopwatch != nullptr) stopwatch->lap(stopwatch->times.*total);
  };
  run_rails(state, state.time);
  lap(&FrameTimes::rails);
  while (state.time < target) {
    replay_commands(state);
    tick_controllers(world, state, stopwatch);
    if (state.alarms.next_time() <= state.time || state.watch.has_notes())
      run_rails(state, state.time);
    while (state.alarms.next_time() <= state.time) ring_alarm(state);
    if (is_step_due(state) || state.watch.next_time(state.grid, state.time) <= state.time) {
      const std::vector<Group> groups = meet(state);
      lap(&FrameTimes::encounters);
      if (!state.fleet.is_empty()) step_fleet(state, groups);
      lap(&FrameTimes::flight);
    }
    const Time next = std::min(target, next_instant(state));
    run_rails(state, next);
    state.time = next;
    release_events(state);
    lap(&FrameTimes::rails);
    if (stopwatch != nullptr && stopwatch->is_spent()) break;
  }
  // Time may never leave the last instant of a recording.
  if (state.replay.end() == state.time) replay_commands(state);
}

}  // namespace periapse
