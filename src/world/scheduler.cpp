#include "world/scheduler.hpp"

#include <algorithm>

#include "world/custody.hpp"

namespace periapse {
namespace {

void run_rails(WorldState& world, Time target) {
  const std::size_t known = world.pending_events.size();
  world.rails.advance_to(*world.system, target, world.executor.get(), world.pending_events);
  for (std::size_t i = known; i < world.pending_events.size(); ++i) {
    const Event event = world.pending_events[i];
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
    }
  }
}

void step_fleet(WorldState& world) {
  world.fleet.step(world.surroundings(), world.executor.get());
  std::vector<VesselId> stirred;
  for (const auto& flight : world.fleet.flights()) {
    if (!flight->outcome().is_quiet()) stirred.push_back(flight->state().id);
  }
  for (const VesselId id : stirred) follow_outcome(world, id);
}

Time next_wake(const WorldState& world) {
  Time first = Time::never();
  for (const Seat& seat : world.seats) first = std::min(first, seat.wake);
  return first;
}

void tick_controllers(World& facade, WorldState& world) {
  for (Seat& seat : world.seats) {
    if (seat.wake > world.time) continue;
    world.queue.clear();
    const Time wish = seat.controller->tick(facade, world.queue);
    const Time soonest = world.grid.time_of(world.grid.next(world.time) + 1);
    seat.wake =
        wish < Time(Time::limit) ? world.grid.round_up(std::max(wish, soonest)) : Time::never();
    for (const Command& command : world.queue) static_cast<void>(apply_command(world, command));
  }
}

void replay_commands(WorldState& world) {
  while (world.replay.next_time() <= world.time)
    static_cast<void>(apply_command(world, world.replay.take()));
}

Time end_of_step(const WorldState& world) {
  return world.fleet.is_empty() ? Time::never() : world.grid.time_of(world.fleet.tick + 1);
}

}  // namespace

void run_until(World& world, Time target) {
  WorldState& state = WorldAccess::state(world);
  run_rails(state, state.time);
  while (state.time < target) {
    replay_commands(state);
    tick_controllers(world, state);
    if (state.alarms.next_time() <= state.time) run_rails(state, state.time);
    while (state.alarms.next_time() <= state.time) ring_alarm(state);

    const Time step_end = end_of_step(state);
    const Time held = state.early_events.empty() ? Time::never() : state.early_events[0].time;
    const Time next = std::min({target, step_end, held, state.alarms.next_time(), next_wake(state),
                                state.replay.next_time()});
    run_rails(state, next);
    state.time = next;
    if (held <= next) {
      state.pending_events.insert(state.pending_events.end(), state.early_events.begin(),
                                  state.early_events.end());
      state.early_events.clear();
    }
    if (step_end <= next) step_fleet(state);
  }
  // Time may never leave the last instant of a recording.
  if (state.replay.end() == state.time) replay_commands(state);
}

void finish_step(WorldState& world) {
  if (!world.fleet.is_empty() && world.fleet.tick < world.grid.next(world.time)) step_fleet(world);
}

}  // namespace periapse
