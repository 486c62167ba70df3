// When to look at each pair of vessels of which neither flies.
//
// Of the pairs that coast, it keeps only those that are due before a horizon, and it pulls the
// horizon in when they are too many. On reaching the horizon it sieves all pairs again. So its
// memory is linear in the vessels, beside the pairs that are due within `Limits::least_span`.
#pragma once

#include <limits>
#include <optional>
#include <set>

#include "flight/grid.hpp"
#include "rails/sieve.hpp"
#include "world/watch_entry.hpp"

namespace periapse {

struct WorldState;

class Screen {
 public:
  /// They trade time against memory, and change no result.
  struct Limits {
    std::size_t few = 32;  // vessels, up to which there is neither a sieve nor a horizon
    std::size_t looks_per_vessel = 8;
    std::size_t spare_looks = 4096;
    double first_span = 3600;  // s to the first horizon
    double least_span = 60;    // s; the horizon is pulled no nearer
  };

  struct Look {
    Tick tick = 0;
    VesselPair pair;
    std::array<std::uint64_t, 2> revisions{};
    std::optional<Conjunction> conjunction;  // if both coast, with no tether

    /// For a heap with the earliest on top.
    friend bool operator<(const Look& a, const Look& b) { return a.tick > b.tick; }
  };

  /// What each call reads.
  struct Scene {
    const WorldState& world;
    const WatchEntries& entries;
    Tick tick;
  };

  static constexpr Tick never = std::numeric_limits<Tick>::max();

  Screen() = default;
  explicit Screen(const Limits& limits) : limits_(limits) {}

  /// Of the next look, or of the horizon.
  [[nodiscard]] Tick next_tick() const {
    return looks_.empty() ? horizon_ : std::min(horizon_, looks_.front().tick);
  }
  [[nodiscard]] std::size_t look_count() const { return looks_.size(); }

  /// `changed` have new entries, or have lost theirs. They are in order, as are the revisions.
  void take_changes(const Scene& scene, std::span<const VesselId> changed);

  /// Adds to `due` the looks of this tick, and drops from it those that are outdated.
  void collect_due(const Scene& scene);
  [[nodiscard]] std::span<const Look> due() const { return due_; }

  /// Empties `due`. `next_tick_of` says when each pair must be looked at again, if ever.
  template <class NextTick>
  void put_off_due(const NextTick& next_tick_of) {
    for (Look& look : due_) {
      look.tick = next_tick_of(look.pair);
      schedule(std::move(look));
    }
    due_.clear();
  }

 private:
  /// What a tag of a sieve stands for. A changed vessel is added again, and its old tag is ignored.
  struct Tagged {
    VesselId id;
    std::uint64_t revision;
  };

  void schedule(Look look);
  void make_room(const Scene& scene);
  void pair_with_ground(const Scene& scene, VesselId id, const WatchEntry& entry);
  void pair_by_tethers(const Scene& scene, std::span<const VesselId> changed);
  void pair_coasting(const Scene& scene, const WatchEntries::value_type& one,
                     const WatchEntries::value_type& other);
  void pair_with_earlier(const Scene& scene, const WatchEntries::value_type& own);
  Sieve& sieve_at(BodyId body);
  Sieve::Member enrol(const WatchEntries::value_type& own);
  void pass_through_sieve(const Scene& scene, Sieve& sieve, const Sieve::Member& member);
  void start_afresh(const Scene& scene, double span);

  Limits limits_;
  std::vector<Look> looks_;     // a heap
  std::size_t looks_kept_ = 0;  // by the last `make_room`
  std::vector<Look> due_;
  std::set<VesselId> resting_;
  std::set<VesselId> sensing_;  // of those that do not fly

  Tick horizon_ = never;
  bool was_pulled_in_ = false;
  Time started_;
  std::optional<double> span_;  // s, of the sieves; none while the vessels are few
  std::map<BodyId, Sieve> sieves_;
  std::vector<Tagged> tagged_;
  std::size_t most_tagged_ = 0;       // before it pays to start afresh
  std::vector<std::uint32_t> found_;  // kept for its capacity
};

}  // namespace periapse
