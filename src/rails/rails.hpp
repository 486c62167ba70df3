#pragma once

#include <cstdint>
#include <vector>

#include "rails/event_search.hpp"

namespace periapse {

/// Everything that coasts: one conic and one forecast for each vessel, and a queue of the forecasts
/// by time, so that an advance touches only the vessels to which something happens.
class Rails {
 public:
  /// Makes room for one more vessel, which is not on rails until it is placed.
  void add_slot();
  void place(VesselId id, const Orbit& orbit, Time now);
  /// Places it as it was when `orbit` and `forecast` were read.
  void resume(VesselId id, const Orbit& orbit, const Forecast& forecast);
  /// Takes it off the rails. Its slot stays, and its orbit is still readable.
  void take_off(VesselId id);

  /// Appends the events up to and including `target`, ordered by time and then by vessel. An impact
  /// takes its vessel off the rails, and leaves its orbit readable.
  void advance_to(const System& system, std::span<const Relief> reliefs, Time target,
                  Executor* executor, std::vector<Event>& events);

  /// False only if `advance_to` would do nothing.
  [[nodiscard]] bool is_due(Time target) const {
    return !due_.empty() || (!queue_.empty() && queue_.front().time <= target.seconds());
  }

  [[nodiscard]] Orbit orbit(VesselId id) const {
    return {tracks_[id.index()].body, conics_[id.index()]};
  }
  [[nodiscard]] BodyId body_of(VesselId id) const { return tracks_[id.index()].body; }
  [[nodiscard]] const Forecast& forecast(VesselId id) const { return tracks_[id.index()].forecast; }
  /// By vessel index; the entries of vessels that are off the rails mean nothing.
  [[nodiscard]] const ConicBatch& conics() const { return conics_; }

 private:
  struct Track {
    Forecast forecast;
    BodyId body;
    std::uint32_t revision = 0;  // counts placements, so that older queue entries can be told
  };

  struct Entry {
    double time;  // the forecast's, rounded; the exact comparison is made when it is due
    VesselId id;
    std::uint32_t revision;

    /// For a heap with the earliest on top.
    friend bool operator<(const Entry& a, const Entry& b) { return a.time > b.time; }
  };

  [[nodiscard]] bool is_current(const Entry& entry) const {
    return entry.revision == tracks_[entry.id.index()].revision;
  }
  void drop_stale();
  void collect_due(Time target);
  /// Runs one vessel up to `target`. Vessels on rails do not interact, so any may run at once.
  void catch_up(const System& system, std::span<const Relief> reliefs, VesselId id, Time target,
                std::vector<Event>& events);

  ConicBatch conics_;
  std::vector<Track> tracks_;
  std::vector<Entry> queue_;
  std::vector<VesselId> due_;  // between advances: those just placed, which skip the queue
  std::vector<std::vector<Event>> job_events_;  // kept for their capacity
};

}  // namespace periapse
