// Which vessels with parts are worth comparing in each step.
//
// It only ever rules pairs out, and by proof, so it is no part of a world's state: one that is
// built afresh looks more often, and finds the same things at the same ticks.
#pragma once

#include "world/neighbour_list.hpp"
#include "world/screen.hpp"

namespace periapse {

struct WorldState;

class Watch {
 public:
  using Entry = WatchEntry;
  using Keeper = WatchEntry::Keeper;

  Watch() = default;
  explicit Watch(const Screen::Limits& limits) : screen_(limits) {}

  /// Its keeper, orbit, parts or tethers have changed.
  void note(VesselId id);
  [[nodiscard]] bool has_notes() const { return !noted_.empty(); }

  /// When a pair that is not flying must next be looked at.
  [[nodiscard]] Time next_time(const Grid& grid, Time now) const;

  /// In order. Call it again if anything is noted in the same tick, and `look_ahead` at the end.
  std::span<const VesselPair> pairs_at(const WorldState& world, Tick tick);
  void look_ahead(const WorldState& world, Tick tick);
  /// Whether there can be no pair until something is noted. Ticks may then be skipped.
  [[nodiscard]] bool has_no_pairs() const { return entries_.size() < 2 && !has_notes(); }
  void skip_to(Tick tick) { last_tick_ = tick; }

  /// Null for a vessel that is gone, or bare. It is as of the last `pairs_at`.
  [[nodiscard]] const Entry* find(VesselId id) const;
  const Exterior& exterior_of(const WorldState& world, VesselId id);
  [[nodiscard]] const Screen& screen() const { return screen_; }

 private:
  void take_notes(const WorldState& world, Tick tick);

  WatchEntries entries_;
  std::vector<VesselId> noted_;
  std::size_t notes_kept_ = 0;  // when repeats were last dropped
  std::uint64_t revisions_ = 0;
  Tick last_tick_ = std::numeric_limits<Tick>::min();

  Screen screen_;
  NeighbourList neighbours_;
  std::vector<VesselPair> forced_;  // in this tick, whatever their distance
  std::vector<VesselPair> pairs_;
};

}  // namespace periapse
