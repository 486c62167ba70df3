// The pairs of vessels that may meet soon, of which at least one flies.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flight/grid.hpp"
#include "world/watch_entry.hpp"

namespace periapse {

struct WorldState;

class NeighbourList {
 public:
  /// Tell it of each entry that is made, and of each that is about to be dropped.
  void add(VesselId id, WatchEntry& entry);
  void remove(const WatchEntry& entry, WatchEntries& entries);

  /// In order. They are listed again only if the last list no longer holds.
  std::span<const VesselPair> at(const WorldState& world, const WatchEntries& entries, Tick tick);

 private:
  /// Where a vessel that does not fly can ever be: in a ring about a plane, or on the ground.
  struct Bystander {
    VesselId id;
    BodyId body;
    double radius = 0;  // m that it may stray and reach
    double low = 0;     // m from the centre, with that
    double high = infinity;
    Vec3 normal = {};  // zero on the ground
  };

  /// A ball that holds some of the fleet for as long as a list lasts.
  struct Zone {
    BodyId body;
    Vec3 centre;
    double height;  // m of the centre from the body's
    double radius;
  };

  /// A vessel as the list took it to move.
  struct Course {
    VesselId id;
    BodyId body;
    bool flies;
    State state;
    double radius;   // m that it may stray and reach
    double low = 0;  // the stretch of an axis that it sweeps
    double high = 0;
  };

  [[nodiscard]] bool holds(const WorldState& world, Tick tick) const;
  void list_fleet(const WorldState& world, const WatchEntries& entries);
  void list_bystanders(const WorldState& world, const WatchEntries& entries);
  void list_pairs(const WorldState& world);

  std::vector<Bystander> bystanders_;
  std::vector<VesselPair> pairs_;
  std::optional<Tick> listed_at_;
  std::vector<State> listed_states_;  // of the fleet, then
  std::vector<Zone> zones_;           // kept for their capacity
  std::vector<Course> courses_;
};

}  // namespace periapse
