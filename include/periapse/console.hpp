// What a player has set beside a world. It is part of a scenario, and so of a snapshot. A `Session`
// keeps it in step with the world.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "periapse/controls.hpp"
#include "periapse/trajectory.hpp"

namespace [[gnu::visibility("default")]] periapse {

using Target = std::variant<std::monostate, BodyId, VesselId>;

/// In the game's order.
enum class SasMode : std::uint8_t {
  stability,
  node,
  prograde,
  retrograde,
  normal,
  anti_normal,
  radial,
  anti_radial,
  target,
  anti_target,
};

/// What the navball, and so SAS, measures a velocity against.
enum class SpeedMode : std::uint8_t { orbit, surface, target };

struct Sas {
  bool is_on = false;
  SasMode mode = SasMode::stability;
  SpeedMode speed_mode = SpeedMode::orbit;

  friend bool operator==(const Sas&, const Sas&) = default;
};

/// The part of a vessel's `Controls` that SAS or an autopilot works.
struct Steering {
  Hold hold = Hold::off;
  Vec3 direction = {};
  Vec3 roof = {};
  bool keep_flying = false;
  Vec3 assist = {};
};

/// A node that has an identity and outlives its time. As in the game, its orbits stay as they were
/// when it was last changed, so what is left of the burn is the gap between `after` and the
/// vessel's own orbit.
struct PlannedNode {
  std::uint32_t serial = 0;
  Node node;
  Orbit before = {};
  Conic after = {};

  /// In m/s, in the non-rotating axes.
  [[nodiscard]] Vec3 burn() const { return node.change(before.conic.state_at(node.time)); }
};

/// One vessel's share of the console.
struct Dashboard {
  VesselId vessel;
  Sas sas = {};
  bool is_high = true;      // which side it was of the height where the navball changes mode
  bool is_steered = false;  // by the session, and not by a pilot or a host's own commands
  Steering steering = {};   // as last seen or commanded
  std::vector<PlannedNode> nodes = {};  // in order of time
};

/// How fast a front end moves the world. The physics are the same at any rate.
struct Warp {
  enum class Mode : std::uint8_t {
    free,     // the clock runs faster
    physics,  // the game's two: each of its ticks is longer
    rails,
  };

  double rate = 1;
  Mode mode = Mode::free;
  Time until = Time::never();  // when it ends; `rate` is then the most that may be used
};

struct Console {
  Target target = {};
  PartId target_port = {};  // of the target, if that is a vessel
  Warp warp = {};
  std::vector<Dashboard> dashboards = {};  // of the vessels that have been asked about, by id
  std::uint32_t nodes_made = 0;
};

}  // namespace periapse
