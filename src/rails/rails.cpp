#include "rails/rails.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "core/sort_uniquely.hpp"

namespace periapse {

void Rails::add_slot() {
  conics_.push_back({});
  tracks_.emplace_back();
}

void Rails::place(VesselId id, const Orbit& orbit, Time now) { resume(id, orbit, {now}); }

void Rails::resume(VesselId id, const Orbit& orbit, const Forecast& forecast) {
  Track& track = tracks_[id.index()];
  track = {.forecast = forecast, .body = orbit.body, .revision = track.revision + 1};
  conics_.set(id.index(), orbit.conic);
  due_.push_back(id);
  // A vessel needs one entry in each list, so past this most are stale, and dropping them pays.
  if (queue_.size() + due_.size() > 4 * tracks_.size()) drop_stale();
}

void Rails::drop_stale() {
  std::erase_if(queue_, [this](const Entry& entry) { return !is_current(entry); });
  std::make_heap(queue_.begin(), queue_.end());
  sort_uniquely(due_);
}

void Rails::take_off(VesselId id) {
  Track& track = tracks_[id.index()];
  track.forecast = {};
  ++track.revision;
}

void Rails::collect_due(Time target) {
  while (!queue_.empty() && queue_.front().time <= target.seconds()) {
    const Entry entry = queue_.front();
    std::pop_heap(queue_.begin(), queue_.end());
    queue_.pop_back();
    if (is_current(entry)) due_.push_back(entry.id);
  }
  // In id order memory is walked forward, and a vessel that was placed twice runs once.
  sort_uniquely(due_);
}

void Rails::catch_up(const System& system, std::span<const Relief> reliefs, VesselId id,
                     Time target, std::vector<Event>& events) {
  Track& track = tracks_[id.index()];
  Forecast& next = track.forecast;
  Orbit current = orbit(id);
  while (next.time <= target) {
    if (next.kind) events.push_back({next.time, *next.kind, id, next.body});
    current = orbit_after(system, current, next);
    if (current.body != track.body) {
      track.body = current.body;
      conics_.set(id.index(), current.conic);
    }
    next = next.kind == EventKind::impact ? Forecast{}
                                          : search_next_event(system, reliefs, current, next.time);
  }
}

void Rails::advance_to(const System& system, std::span<const Relief> reliefs, Time target,
                       Executor* executor, std::vector<Event>& events) {
  collect_due(target);
  if (due_.empty()) return;

  constexpr std::size_t most_jobs = 256;
  const std::size_t grain = std::max<std::size_t>(8, chunk_count(due_.size(), most_jobs));
  const std::size_t jobs = chunk_count(due_.size(), grain);
  if (job_events_.size() < jobs) job_events_.resize(jobs);
  for_each_chunk(executor, due_.size(), grain, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      catch_up(system, reliefs, due_[i], target, job_events_[first / grain]);
    }
  });

  for (const VesselId id : due_) {
    const Track& track = tracks_[id.index()];
    if (track.forecast.time == Time::never()) continue;
    queue_.push_back({track.forecast.time.seconds(), id, track.revision});
    std::push_heap(queue_.begin(), queue_.end());
  }
  due_.clear();

  const auto known = static_cast<std::ptrdiff_t>(events.size());
  for (std::size_t job = 0; job < jobs; ++job) {
    events.insert(events.end(), job_events_[job].begin(), job_events_[job].end());
    job_events_[job].clear();
  }
  // They are in vessel order already, and each vessel's own are in the order they happened.
  std::ranges::stable_sort(events.begin() + known, events.end(), {}, &Event::time);
}

}  // namespace periapse
