#include "world/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "world/custody.hpp"
#include "world/encounters.hpp"

namespace periapse {
namespace {

constexpr int longest_stretch = 50;          // steps, between looks at the stopwatch
constexpr std::size_t flights_per_job = 16;  // two packs, which outweigh handing a job over

void catch_up_rails(WorldState& world, Time target) {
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

void run_rails(WorldState& world, Time target) {
  if (world.rails.is_due(target) || world.ledgers.is_due(target)) catch_up_rails(world, target);
}

void follow_outcomes(WorldState& world, std::span<const Group> groups) {
  for (const Group& group : groups) hold_together(world, group);
  std::vector<VesselId> changed;
  for (const auto& flight : world.fleet.flights()) {
    if (!flight->outcome().is_only(Outcome::Next::flight)) changed.push_back(flight->state().id);
  }
  for (const VesselId id : changed) follow_outcome(world, id);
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
  if (held.empty()) return;
  const auto due = std::ranges::upper_bound(held, world.time, {}, &Event::time);
  world.pending_events.insert(world.pending_events.end(), held.begin(), due);
  held.erase(held.begin(), due);
}

/// The next instant at which anything but the fleet acts.
[[gnu::flatten]] Time next_interruption(const WorldState& world) {
  Time first = world.watch.next_time(world.grid, world.time);
  const auto include = [&](Time time) {
    if (time != Time::never() && time < first) first = time;
  };
  if (!world.early_events.empty()) include(world.early_events[0].time);
  include(world.alarms.next_time());
  include(world.replay.next_time());
  for (const Seat& seat : world.seats) include(seat.wake);
  return first;
}

/// How many steps the fleet can take from this grid point before anything else must run; 0 if it
/// must first be seen to. A vessel that has the world to itself meets no other, and what is on the
/// rails can catch up afterwards.
[[gnu::flatten]] int quiet_steps(const WorldState& world, Time target) {
  if (!world.watch.has_no_pairs() || !is_step_due(world) || !world.overlaps.empty() ||
      world.fleet.flights()[0]->remembers_neighbours() ||
      std::ranges::any_of(world.seats, &Seat::follows_flight))
    return 0;
  const Time end = std::min(target, next_interruption(world));
  return static_cast<int>(
      std::clamp<Tick>(world.grid.next(end) - world.fleet.tick, 0, longest_stretch));
}

/// One world on its way to a target. It stops whenever its fleet must step, so that the caller can
/// step the fleets of several worlds together.
class Schedule {
 public:
  Schedule(World& world, Time target, Stopwatch* stopwatch)
      : world_(world),
        state_(WorldAccess::state(world)),
        around_(state_.surroundings()),
        target_(target),
        stopwatch_(stopwatch) {
    run_rails(state_, state_.time);
    lap(&FrameTimes::rails);
  }

  /// Runs until its fleet must step, and adds those jobs. Returns false if it has ended instead.
  bool reach_step(std::vector<FlightJob>& jobs) {
    while (state_.time < target_ && !is_spent_) {
      const int quiet = quiet_steps(state_, target_);
      if (quiet > 0 || leave_instant()) {
        const int steps = quiet > 0 ? quiet : std::max(1, quiet_steps(state_, target_));
        around_.cheats = state_.cheats;
        first_job_ = jobs.size();
        state_.fleet.list_jobs(around_, steps, jobs);
        return true;
      }
      pass_time();
    }
    // Time may never leave the last instant of a recording.
    if (state_.replay.end() == state_.time) replay_commands(state_);
    return false;
  }

  /// Call it once those jobs have been run.
  void finish_step(std::span<const FlightJob> jobs) {
    const FlightJob& job = jobs[first_job_];
    state_.fleet.tick += job.steps;
    state_.watch.skip_to(state_.fleet.tick - 1);
    if (job.steps > 1 && !job.flight->outcome().is_only(Outcome::Next::flight))
      move_to(state_.grid.time_of(state_.fleet.tick - 1));
    follow_outcomes(state_, std::exchange(groups_, {}));
    lap(&FrameTimes::flight);
    pass_time();
  }

 private:
  /// Lets everything act but the fleet, and returns whether that must step.
  bool leave_instant() {
    replay_commands(state_);
    tick_controllers(world_, state_, stopwatch_);
    if (state_.alarms.next_time() <= state_.time || state_.watch.has_notes())
      run_rails(state_, state_.time);
    while (state_.alarms.next_time() <= state_.time) ring_alarm(state_);
    if (!is_step_due(state_) && state_.watch.next_time(state_.grid, state_.time) > state_.time)
      return false;
    groups_ = meet(state_);
    lap(&FrameTimes::encounters);
    return !state_.fleet.is_empty();
  }

  void move_to(Time time) {
    run_rails(state_, time);
    state_.time = time;
    release_events(state_);
  }

  void pass_time() {
    const Fleet& fleet = state_.fleet;
    const Time end =
        fleet.is_empty() ? target_ : std::min(target_, state_.grid.time_of(fleet.tick));
    move_to(std::min(end, next_interruption(state_)));
    lap(&FrameTimes::rails);
    is_spent_ = stopwatch_ != nullptr && stopwatch_->is_spent();
  }

  void lap(double FrameTimes::* total) {
    if (stopwatch_ != nullptr) stopwatch_->lap(stopwatch_->times.*total);
  }

  World& world_;
  WorldState& state_;
  Surroundings around_;
  Time target_;
  Stopwatch* stopwatch_;
  std::vector<Group> groups_;  // of the step that is under way
  std::size_t first_job_ = 0;
  bool is_spent_ = false;
};

}  // namespace

void run_until(World& world, Time target, Stopwatch* stopwatch) {
  WorldState& state = WorldAccess::state(world);
  Schedule schedule(world, target, stopwatch);
  for (std::vector<FlightJob>& jobs = state.jobs; jobs.clear(), schedule.reach_step(jobs);) {
    for_each_chunk(state.executor.get(), jobs.size(), flights_per_job,
                   [&](std::size_t first, std::size_t last) {
                     step_flights(std::span(jobs).subspan(first, last - first));
                   });
    schedule.finish_step(jobs);
  }
}

void run_together(std::span<const Advance> advances) {
  std::vector<Schedule> schedules;
  std::vector<Schedule*> going;
  std::vector<FlightJob> jobs;
  schedules.reserve(advances.size());
  going.reserve(advances.size());
  jobs.reserve(advances.size());
  for (const Advance& advance : advances)
    going.push_back(&schedules.emplace_back(*advance.world, advance.target, nullptr));
  while (!going.empty()) {
    jobs.clear();
    std::erase_if(going, [&](Schedule* schedule) { return !schedule->reach_step(jobs); });
    step_flights(jobs);
    for (Schedule* schedule : going) schedule->finish_step(jobs);
  }
}

}  // namespace periapse
