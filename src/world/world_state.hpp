#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "rails/rails.hpp"
#include "world/alarms.hpp"
#include "world/assembly.hpp"
#include "world/fleet.hpp"
#include "world/ground.hpp"
#include "world/ledger.hpp"
#include "world/names.hpp"
#include "world/replay.hpp"
#include "world/watch.hpp"

namespace periapse {

/// A controller and its next call. A copy has a clone.
struct Seat {
  std::unique_ptr<Controller> controller;  // null once it is removed
  Time wake = Time::never();
  bool follows_flight = false;

  Seat(std::unique_ptr<Controller> own, Time first)
      : controller(std::move(own)),
        wake(first),
        follows_flight(controller && controller->follows_flight()) {}
  Seat(const Seat& other)
      : Seat(other.controller ? other.controller->clone() : nullptr, other.wake) {}
  Seat(Seat&&) noexcept = default;
  Seat& operator=(const Seat&) = delete;
  Seat& operator=(Seat&&) noexcept = default;
  ~Seat() = default;
};

/// Ground that was levelled under a vessel that was put to rest.
struct Levelling {
  BodyId body;
  LevelGround site;
  Vec3 normal = {};  // body-fixed, of a pull on uneven ground; zero for a level site

  void shape(Relief& relief) const {
    normal == Vec3{} ? relief.add(site) : relief.pull(site, normal);
  }
};

/// A vessel that has settled against another, and coasts as if it were fixed to it. It is on the
/// rails with its leader's conic.
struct Ride {
  VesselId leader;
  Pose seat;  // of its centre of mass and its axes, from the leader's
};

/// A vessel that a sensor sees now.
struct Sighting {
  VesselId owner;
  PartId sensor;
  VesselId other;

  friend std::strong_ordering operator<=>(const Sighting&, const Sighting&) = default;
};

/// Two parts that were built into each other, and whose vessels have split. They pass through each
/// other until they are well apart. The lower id is first.
struct Overlap {
  PartId part;
  PartId other;

  friend std::strong_ordering operator<=>(const Overlap&, const Overlap&) = default;
};

/// What a `World` is. Each vessel is in the care of exactly one of `rails`, `fleet` and `ground`,
/// and only custody.hpp moves it between them.
struct WorldState {
  std::shared_ptr<const System> system;
  std::shared_ptr<Executor> executor;
  Grid grid;
  Time time;
  Names names;
  Rails rails;
  Fleet fleet;
  Ground ground;
  std::map<VesselId, Assembly> assemblies;  // of the vessels with parts that are not in the fleet
  Alarms alarms;
  Ledgers ledgers;
  std::map<VesselId, Ride> rides;
  std::vector<Tether> tethers;
  std::set<Sighting> sightings;
  std::vector<Overlap> overlaps;  // in order
  Watch watch;
  std::vector<Levelling> levellings;
  std::vector<Relief> reliefs;  // by body: its own terrain, and then the levellings
  std::map<VesselId, std::vector<Node>> plans;
  std::size_t parts_made = 0;
  Cheats cheats;
  std::vector<Seat> seats;
  Replay replay;

  std::vector<Event> events;  // of the last advance
  std::vector<Change> changes;
  std::vector<Event> pending_events;  // since then, or during the present one
  std::vector<Change> pending_changes;
  std::vector<Event> early_events;  // in order; of the step that is under way
  std::vector<Command> queue;       // this and the next are kept for their capacity
  std::vector<FlightJob> jobs;
  std::vector<double> controller_times;  // of the last frame
  bool is_recording = false;
  std::vector<TimedCommand> log;

  [[nodiscard]] Surroundings surroundings() const { return {*system, reliefs, grid, cheats}; }

  void report(const Event& event) {
    if (event.time <= time) return pending_events.push_back(event);
    early_events.insert(std::ranges::upper_bound(early_events, event.time, {}, &Event::time),
                        event);
  }
};

/// For the scheduler, and for snapshots, which are all of a world's state.
struct WorldAccess {
  static WorldState& state(World& world) { return *world.state_; }
  static const WorldState& state(const World& world) { return *world.state_; }
};

/// As `World::vessel`.
VesselStatus status_of(const WorldState& world, VesselId id);
/// Its `craft` alone.
const Craft* craft_of(const WorldState& world, VesselId id);

/// As `World::controls`.
Controls controls_of(const WorldState& world, VesselId id);

/// As `World::apply`.
Result<VesselId> apply_command(WorldState& world, const Command& command);

}  // namespace periapse
