#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "periapse/controller.hpp"
#include "periapse/events.hpp"
#include "periapse/executor.hpp"
#include "periapse/frame.hpp"
#include "periapse/system.hpp"

namespace [[gnu::visibility("default")]] periapse {

enum class Situation : std::uint8_t {
  orbiting,
  escaping,     // will leave the sphere of influence
  sub_orbital,  // above the air, but will meet it or the ground
  flying,       // in the air
  landed,
  splashed,
  destroyed,
  docked,  // its parts belong to another vessel for now
};

/// The enumerator's own name.
std::string_view to_string(Situation situation);

/// A vessel at the world's present time; a wreck at the moment of its impact.
struct VesselStatus {
  VesselId id;
  std::string_view name;  // valid until the next command or advance
  BodyId body;
  Situation situation{};
  State state;  // relative to `body`
  SurfacePoint surface;
  std::optional<Conic> conic;    // absent on the ground
  const Craft* craft = nullptr;  // null for a bare object; valid as long as `name`
  Rotation attitude = {};        // from the craft's frame to the body's non-rotating axes
  Vec3 spin = {};                // rad/s, in those axes

  /// Whether it is destroyed, or is part of another vessel for now.
  [[nodiscard]] bool is_gone() const {
    return situation == Situation::destroyed || situation == Situation::docked;
  }
  /// Null if it has no such part.
  [[nodiscard]] const Part* find_part(PartId part) const;
};

/// It runs between the origins of two parts.
struct Tether {
  std::array<VesselId, 2> vessels;
  std::array<PartId, 2> parts;
  double length = 0;  // m
};

struct WorldState;

/// All the state of one simulation. Copies are independent, and share the immutable system.
///
/// Results depend on the commands and their times alone: not on the executor, nor on how the time
/// between commands is cut into advances.
class World {
 public:
  static constexpr std::size_t vessel_limit = 16'000'000;
  static constexpr std::size_t name_limit = 256;  // bytes

  /// With no executor, everything runs on the calling thread. Flight takes from 10 to 10,000 steps
  /// a second.
  explicit World(std::shared_ptr<const System> system, Time start = {},
                 std::shared_ptr<Executor> executor = nullptr, int steps_per_second = 50);
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Carries out a command and returns the vessel that it made or changed. On a flying vessel it
  /// takes effect at the next grid point, and otherwise now. A refused command changes nothing.
  Result<VesselId> apply(const Command& command);

  /// Moves time forward and returns what has happened since the last advance, in order of time.
  /// The events are valid until the next. Time never runs backward, nor past `Time::limit`.
  /// A target within a nanosecond of a later grid point is taken as that point.
  std::span<const Event> advance_to(Time target);
  std::span<const Event> advance(double duration) { return advance_to(time() + duration); }
  /// Advances by the elapsed time times the warp, or as much of that as the budget allows.
  Frame frame(const FrameRequest& request);
  /// What the last advance, and the commands before it, did to the set of vessels; in order.
  [[nodiscard]] std::span<const Change> changes() const;

  [[nodiscard]] Time time() const;
  /// Of flight, in s. The grid points are its multiples.
  [[nodiscard]] double step() const;
  [[nodiscard]] const System& system() const;
  /// In m above the body's radius, at the point's latitude and longitude; under any sea.
  [[nodiscard]] double ground_height(BodyId body, const SurfacePoint& point) const;
  /// The same, but over any sea.
  [[nodiscard]] double surface_height(BodyId body, const SurfacePoint& point) const;
  [[nodiscard]] double highest_ground(BodyId body) const;
  /// The height, the slope and the biome at the point's latitude and longitude.
  [[nodiscard]] GroundPoint ground_at(BodyId body, const SurfacePoint& point) const;
  /// The same, toward a unit vector in the axes that turn with the body.
  [[nodiscard]] GroundPoint ground_toward(BodyId body, Vec3 up) const;
  /// The whole surface, as for meshing it. It never changes: when a vessel that is put to rest
  /// moves the ground, the world has another.
  [[nodiscard]] std::shared_ptr<const GroundModel> ground(BodyId body) const;
  /// In m along a ray from the body's centre, in its non-rotating axes, to its ground as it is
  /// turned now. A sea does not stop it. It misses nothing that it would pierce by over 1 cm.
  [[nodiscard]] std::optional<double> distance_to_ground(BodyId body, const Ray& ray) const;

  /// The share of ore in the ground there, from 0 to 1.
  [[nodiscard]] double ore_abundance(BodyId body, const SurfacePoint& point) const;

  /// Vessels are never forgotten: the ids are `VesselId::at(0)` up to this count.
  [[nodiscard]] std::size_t vessel_count() const;
  [[nodiscard]] bool contains(VesselId id) const { return id.index() < vessel_count(); }
  /// Here and below, an `id` must be one that the world contains.
  [[nodiscard]] VesselStatus vessel(VesselId id) const;
  /// By exact name, then in any letter case, then as "#id". A name that two vessels share is an
  /// error that lists their ids.
  [[nodiscard]] Result<VesselId> find(std::string_view name) const;
  /// The vessel that has its parts now: itself, unless it is docked or is not in the world.
  [[nodiscard]] VesselId carrier(VesselId id) const;
  /// Rather than on rails, at rest or gone.
  [[nodiscard]] bool is_stepping(VesselId id) const;

  /// A copy of its craft, with the resources, the crew and the heat that it has come to on rails or
  /// at rest, which `VesselStatus::craft` lacks. Null for a bare object.
  [[nodiscard]] std::shared_ptr<const Craft> present_craft(VesselId id) const;
  /// For each of its parts, whether a shut bay or a fairing of any vessel hides it from the air.
  [[nodiscard]] std::vector<bool> shielded_parts(VesselId id) const;
  [[nodiscard]] Controls controls(VesselId id) const;
  /// As of its last grid point, if it is flying. All zero for a bare object.
  [[nodiscard]] Instruments instruments(VesselId id) const;

  /// Its plan, in order of time, less the nodes whose time has passed.
  [[nodiscard]] std::span<const Node> nodes(VesselId id) const;
  /// Its future through `nodes`. With none, the events are to the bit those that advancing gives,
  /// for as long as it stays on rails; those of resources only if the horizon asks for them.
  [[nodiscard]] Trajectory predict(VesselId id, const Horizon& horizon,
                                   std::span<const Node> nodes = {}) const;

  /// Every vessel's state relative to its body, in id order, as far as `states` reaches.
  void states(std::span<State> states) const;

  [[nodiscard]] std::span<const Tether> tethers() const;
  [[nodiscard]] Cheats cheats() const;

  /// At the vessel's centre of mass.
  [[nodiscard]] Observer observer_at(VesselId id) const;
  /// Of the craft's frame at the present time, which may lie between two steps.
  [[nodiscard]] Pose pose(VesselId id, const Observer& observer) const;
  /// The vessels whose centres are within `radius`, nearest first. It costs as much as `states`.
  [[nodiscard]] std::vector<Neighbour> neighbours(const Observer& observer, double radius) const;
  /// The first solid part of any vessel along a ray, which starts relative to the observer.
  [[nodiscard]] std::optional<RayContact> cast_ray(const Observer& observer, const Ray& ray,
                                                   double range = infinity,
                                                   VesselId ignored = {}) const;

  /// It is first ticked at the next grid point. The ids run from `ControllerId::at(0)` up.
  ControllerId add_controller(std::unique_ptr<Controller> controller);
  void remove_controller(ControllerId id);
  [[nodiscard]] std::size_t controller_count() const;
  /// Null if it has been removed.
  [[nodiscard]] const Controller* controller(ControllerId id) const;
  [[nodiscard]] Time next_tick(ControllerId id) const;

  /// Starts a log of every command that is carried out. Applied at their times to a copy of the
  /// world as it is now, less its controllers, they give the same bits.
  void record_commands();
  [[nodiscard]] std::span<const TimedCommand> command_log() const;

 private:
  friend struct WorldAccess;

  std::unique_ptr<WorldState> state_;
};

}  // namespace periapse
