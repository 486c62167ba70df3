// The future of something that coasts: a chain of conics.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "periapse/events.hpp"
#include "periapse/system.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// A planned, instant change of velocity, in m/s along the axes of the orbit just before it.
struct Node {
  Time time;
  double prograde = 0;  // along the velocity
  double normal = 0;    // along the angular momentum
  double radial = 0;    // across both, away from the body

  /// The node that changes the velocity of `before` by `change`.
  static Node from_change(Time time, const State& before, Vec3 change);

  /// In the body's non-rotating axes.
  [[nodiscard]] Vec3 change(const State& before) const;
  [[nodiscard]] double delta_v() const { return length({prograde, normal, radial}); }

  friend bool operator==(const Node&, const Node&) = default;
};

enum class PatchEnd : std::uint8_t { horizon, soi_entry, soi_exit, impact, node };

/// The enumerator's own name.
std::string_view to_string(PatchEnd end);

/// One conic of a trajectory. Each query gives the first such time within the patch, if any.
struct Patch {
  Orbit orbit;
  Time start;
  Time end;
  PatchEnd ending = PatchEnd::horizon;
  bool planned = false;  // it comes after a node, so coasting alone will not lead here

  [[nodiscard]] std::optional<Time> periapsis_time() const;
  [[nodiscard]] std::optional<Time> apoapsis_time() const;
  /// Where it crosses the plane with this pole, going toward the pole; by default the equator.
  [[nodiscard]] std::optional<Time> ascending_node_time(Vec3 pole = {0, 0, 1}) const;
  [[nodiscard]] std::optional<Time> descending_node_time(Vec3 pole = {0, 0, 1}) const {
    return ascending_node_time(-pole);
  }
};

struct Trajectory {
  std::vector<Patch> patches;  // end to end; none for a vessel on the ground
  std::vector<Event> events;   // up to the first node, exactly those that the world will report
  std::vector<Node> nodes;     // those that were reached, one for each patch that ends in one

  /// The patch in force at `time`; the later one at a join, and the nearest outside them all.
  [[nodiscard]] const Patch& patch_at(Time time) const;
};

/// Where a prediction stops: at whichever limit comes first, or at an impact.
struct Horizon {
  Time until = Time(Time::limit);
  std::size_t patches = std::numeric_limits<std::size_t>::max();
  /// How often to follow a closed orbit round once no node is left. With neither this nor `until`,
  /// an orbit that might meet a moon is searched for a very long time.
  double revolutions = infinity;
  /// Whether `World::predict` also foresees `ran_out` and `crew_died`. That needs an `until`.
  bool has_shortages = false;
};

/// Follows `orbit` from `start` through `nodes`, which are in order of time; earlier ones are
/// skipped.
Trajectory predict(const System& system, const Orbit& orbit, Time start, const Horizon& horizon,
                   std::span<const Node> nodes = {});

struct ClosestApproach {
  Time time;
  double distance = 0;  // m, between centres
  double speed = 0;     // m/s, relative
};

/// The least distance over the whole time that both exist, proved by bounds and not by sampling: no
/// other moment is nearer by more than a millimetre and a hundred-thousandth.
std::optional<ClosestApproach> closest_approach(const System& system, const Trajectory& a,
                                                const Trajectory& b);
std::optional<ClosestApproach> closest_approach(const System& system, const Trajectory& trajectory,
                                                BodyId body);

}  // namespace periapse
