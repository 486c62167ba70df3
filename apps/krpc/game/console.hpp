// What the game keeps beside its physics: switches, targets and the autopilot's settings.
#pragma once

#include <map>
#include <set>
#include <variant>

#include "periapse/load.hpp"

namespace periapse::krpc {

using ClientId = Id<struct ClientTag>;

struct FrameKey {
  // NOLINTNEXTLINE(performance-enum-size): a key may have no padding
  enum class Kind : std::uint32_t {
    body,
    body_non_rotating,
    body_orbital,
    vessel,
    vessel_orbital,
    vessel_surface,
    vessel_surface_velocity,
    orbit_speed,  // these three are the navball's
    surface_speed,
    target_speed,
    node,
    node_orbital,
    part,
    part_centre,
    docking_port,
    thruster,
    orbit,  // the subject of these two is a kept `OrbitKey`
    orbit_orbital,
    kept,  // made from others
  };

  Kind kind = Kind::body;
  std::uint32_t subject = 0;  // the id of a body, vessel or part, or the number of what is kept
  std::uint32_t detail = 0;   // a node's serial, or a thruster's place in its part
};

// The numbers of these are the wire's.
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
enum class SpeedMode : std::uint8_t { orbit, surface, target };

/// In radians, in axes whose x is up, y east and z north.
struct Bearing {
  double pitch = 0;
  double heading = 0;
  double roll = 0;  // to the right
};

struct Autopilot {
  ClientId engaged_by = {};  // null while it is off
  FrameKey frame = {};
  Bearing aim = {.roll = std::numeric_limits<double>::quiet_NaN()};  // NaN leaves the roll free
  std::optional<Vec3> up = {};               // what roll is measured from, if not the frame's x
  double stopping_angle = to_radians(0.75);  // a wait ends within this, and under the spin
  double stopping_spin = 0.05;               // rad/s

  /// Off, and with the settings that a vessel starts with.
  static Autopilot of(VesselId vessel) {
    return {.frame = {FrameKey::Kind::vessel_surface, vessel.value}};
  }
};

/// As in the game, its orbits stay as they were when it was last changed, so what is left of the
/// burn is the gap between `after` and the vessel's own.
struct PlannedNode {
  std::uint32_t serial = 0;
  Node node;
  Orbit before = {};
  Conic after = {};
};

/// The part of a vessel's controls that SAS or the autopilot works.
struct Steering {
  Hold hold = Hold::off;
  Vec3 direction = {};
  Vec3 roof = {};
  bool keep_flying = false;
};

struct Cockpit {
  bool sas = false;
  SasMode sas_mode = SasMode::stability;
  SpeedMode speed_mode = SpeedMode::orbit;
  bool is_high = true;  // which side it was of the height where the navball changes mode
  Autopilot autopilot;
  Steering steering;               // as last commanded
  std::set<ClientId> steered_by;   // those who have moved its stick
  std::vector<PlannedNode> nodes;  // in order of time
  std::map<std::string, bool> groups;
  std::optional<Time> launch_time;  // none while it waits on the pad
};

/// A part is a docking port.
using Target = std::variant<std::monostate, BodyId, VesselId, PartId>;

struct Warp {
  struct Goal {
    Time time;
    double rails_rate = 0;  // each is the most that may be used
    double physics_rate = 0;
  };

  int rails = 0;  // the game's factors
  int physics = 0;
  std::optional<Goal> goal = {};
  std::optional<Time> skip_to = {};  // as fast as can be, paused or not
};

struct Waypoint {
  std::string name;
  BodyId body;
  SurfacePoint point;
};

struct Console {
  std::map<VesselId, Cockpit> cockpits;  // of the vessels that have been asked about
  Time start;
  Target target = {};
  Warp warp = {};
  bool is_stage_locked = false;
  std::map<std::uint32_t, Waypoint> waypoints = {};
  std::uint32_t serials_given = 0;  // to nodes and waypoints
};

/// All that a restore brings back.
struct Moment {
  Scenario scenario;
  Console console;
};

}  // namespace periapse::krpc
