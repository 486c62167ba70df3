// Which vessels with parts are worth comparing in each step.
//
// It only ever rules pairs out, and by proof, so it is no part of a world's state: one that is
// built afresh looks more often, and finds the same things at the same ticks.
#pragma once

#include <map>
#include <memory>

#include "encounter/exterior.hpp"
#include "flight/grid.hpp"
#include "rails/conjunction.hpp"

namespace periapse {

struct WorldState;

/// The lower id is first.
using VesselPair = std::pair<VesselId, VesselId>;

class Watch {
 public:
  enum class Keeper : std::uint8_t { rails, ground, fleet };

  struct Entry {
    BodyId body;
    Keeper keeper{};
    Path path = {};           // on rails
    double offset = 0;        // m from that path, for a rider
    double reach = 0;         // m from its centre of mass: its parts,
    double plume_reach = 0;   // how much further its exhaust can go,
    double sensor_reach = 0;  // and its sensors
    std::vector<PartIndex> sensors = {};
    bool has_active_sensor = false;
    std::uint64_t revision = 0;
    std::shared_ptr<const Exterior> exterior = {};  // built when it is first needed
    std::uint64_t shape_revision = 0;               // of its flight, then
  };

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

 private:
  /// A pair of which neither flies.
  struct Look {
    Tick tick = 0;
    VesselPair pair;
    std::array<std::uint64_t, 2> revisions{};
    std::optional<Conjunction> conjunction;

    /// For a heap with the earliest on top.
    friend bool operator<(const Look& a, const Look& b) { return a.tick > b.tick; }
  };

  /// A vessel as the list of neighbours took it to move.
  struct Course {
    VesselId id;
    const Entry* entry;
    State state;
    double radius;   // m that it may stray and reach
    double low = 0;  // the stretch of an axis that it sweeps
    double high = 0;
  };

  void take_notes(const WorldState& world, Tick tick);
  void pair_up(const WorldState& world, VesselId id, const Entry& entry, Tick tick);
  void schedule(Look look);
  void drop_stale_looks();
  void collect_due(const WorldState& world, Tick tick);
  [[nodiscard]] bool is_current(const Look& look) const;
  [[nodiscard]] bool neighbours_hold(const WorldState& world, Tick tick) const;
  void list_courses(const WorldState& world);
  void list_neighbours(const WorldState& world, Tick tick);

  std::map<VesselId, Entry> entries_;
  std::vector<VesselId> noted_;
  std::size_t notes_kept_ = 0;  // when repeats were last dropped
  std::uint64_t revisions_ = 0;
  Tick last_tick_ = std::numeric_limits<Tick>::min();

  std::vector<Look> looks_;     // a heap
  std::size_t looks_kept_ = 0;  // by the last `drop_stale_looks`
  std::vector<Look> due_;
  std::vector<VesselPair> forced_;  // in this tick, whatever their distance

  std::vector<VesselPair> neighbours_;  // the pairs with one that flies
  std::optional<Tick> listed_at_;
  std::vector<State> listed_states_;  // of the fleet, then
  std::vector<Course> courses_;       // kept for its capacity
  std::vector<VesselPair> pairs_;
};

}  // namespace periapse
