// What only kRPC keeps, beside the session: its autopilots, its clients' sticks and its waypoints.
#pragma once

#include <map>
#include <set>

#include "autopilot/diagnostic_log.hpp"
#include "periapse/session.hpp"
#include "wire/types.hpp"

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

/// Of kRPC, where they behave differently.
enum class Release : std::uint8_t { v0_5, v0_6, v0_7 };

/// When the autopilot runs, among the calls of a tick.
enum class UpdateMode : std::uint8_t { after_calls, before_calls, manual };

struct Autopilot {
  FrameKey frame = {};
  Aim aim = {};
  bool is_aim_a_rotation = false;  // it was last given as one
  Tuning tuning = {};
  UpdateMode update_mode = UpdateMode::after_calls;
  DiagnosticLog log = {};

  ClientId engaged_by = {};  // null while it is off
  Law law = Law::great_circle;
  Dialect dialect = {};  // which says whether its frame counts as turning
  Slew slew = {};
  LawMemory memory = {};
  Vec3 input = {};  // of pitch, yaw and roll
  Time updated_at = {};
  bool is_fresh = true;  // it has not run since it was started

  /// Off, and with the settings that a vessel starts with.
  static Autopilot of(VesselId vessel) {
    return {.frame = {FrameKey::Kind::vessel_surface, vessel.value}};
  }
  /// It trails `aim` while a change is being smoothed.
  [[nodiscard]] Aim tracked_aim() const {
    return engaged_by && tuning.smoothing_time > 0 ? aim.moved_to(slew.axes) : aim;
  }
  /// For a client that leaves. kRPC 0.5 then forgets the aim.
  void abandon(VesselId vessel) {
    engaged_by = {};
    if (law != Law::by_axis) return;
    frame = of(vessel).frame;
    aim = {};
    is_aim_a_rotation = false;
  }
};

struct VesselState {
  Autopilot autopilot;
  std::set<ClientId> steered_by;    // those who have moved its stick
  std::optional<Time> launch_time;  // none while it waits on the pad
};

struct Waypoint {
  std::string name;
  BodyId body;
  SurfacePoint point;
};

struct GameState {
  std::map<VesselId, VesselState> vessels;  // of the vessels that have been asked about
  Time start;
  double physics_rate = 1;           // the most for a warp to a time, where rails are not allowed
  std::optional<Time> skip_to = {};  // as fast as can be, paused or not
  bool is_stage_locked = false;
  std::map<std::uint32_t, Waypoint> waypoints = {};
  std::uint32_t waypoints_made = 0;
};

/// All that a restore brings back.
struct Moment {
  Scenario scenario;
  GameState state;
};

}  // namespace periapse::krpc
