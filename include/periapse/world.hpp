#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "periapse/commands.hpp"
#include "periapse/events.hpp"
#include "periapse/executor.hpp"
#include "periapse/system.hpp"

namespace periapse {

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
  std::string_view name;  // valid until the next command
  BodyId body;
  Situation situation{};
  State state;  // relative to `body`
  SurfacePoint surface;
  std::optional<Conic> conic;    // absent on the ground
  const Craft* craft = nullptr;  // null for a bare object; valid until the next command
  Rotation attitude = {};        // from the craft's frame to the body's non-rotating axes
  Vec3 spin = {};                // rad/s, in those axes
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

  /// With no executor, everything runs on the calling thread.
  explicit World(std::shared_ptr<const System> system, Time start = {},
                 std::shared_ptr<Executor> executor = nullptr);
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Carries out a command now and returns the vessel that it made or changed. A refused command
  /// leaves the world as it was.
  Result<VesselId> apply(const Command& command);

  /// Moves time forward and returns what happened, ordered by time and then by vessel, after
  /// the events of any commands since the last advance. They are valid until the next advance. Time
  /// never runs backward, nor past `Time::limit`.
  std::span<const Event> advance_to(Time target);
  std::span<const Event> advance(double duration) { return advance_to(time() + duration); }
  /// What the last advance, and the commands before it, did to the set of vessels; in order.
  [[nodiscard]] std::span<const Change> changes() const;

  [[nodiscard]] Time time() const;
  [[nodiscard]] const System& system() const;

  /// Vessels are never forgotten: the ids are `VesselId::at(0)` up to this count.
  [[nodiscard]] std::size_t vessel_count() const;
  [[nodiscard]] bool contains(VesselId id) const { return id.index() < vessel_count(); }
  /// `id` must be one that the world contains.
  [[nodiscard]] VesselStatus vessel(VesselId id) const;
  /// By exact name, then in any letter case, then as "#id". A name that two vessels share is an
  /// error that lists their ids.
  [[nodiscard]] Result<VesselId> find(std::string_view name) const;
  /// For each of its parts, whether a shut bay or a fairing of any vessel hides it from the air.
  [[nodiscard]] std::vector<bool> shielded_parts(VesselId id) const;

  /// Its plan, in order of time, less the nodes whose time has passed.
  [[nodiscard]] std::span<const Node> nodes(VesselId id) const;
  /// Its future through `nodes`. With none, the events are to the bit those that advancing gives.
  [[nodiscard]] Trajectory predict(VesselId id, const Horizon& horizon,
                                   std::span<const Node> nodes = {}) const;

  /// Every vessel's state relative to its body, in id order, as far as `states` reaches.
  void states(std::span<State> states) const;

 private:
  std::unique_ptr<WorldState> state_;
};

}  // namespace periapse
