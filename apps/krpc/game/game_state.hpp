// What only kRPC keeps, beside the session: its autopilots, its clients' doings and its lists.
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
  double physics_range = 0;         // m; 0 for the game's own
  bool has_control_point = false;   // a client has chosen one, which even debris then has
};

struct Waypoint {
  std::string name;
  BodyId body;
  SurfacePoint point;
  std::string icon = "report";
};

struct PartForce {
  ClientId client;
  PartId part;
  Vec3 force;     // N; this and the next are in `frame`
  Vec3 position;  // m
  FrameKey frame;
  bool is_brief = false;  // it acts for one tick
};

struct TankTransfer {
  ClientId client;
  PartId from;
  PartId to;
  std::string resource;
  double wanted = 0;  // units
  double rate = 0;    // units/s
  Time since;         // when it last moved any
  double moved = 0;
  bool is_complete = false;
};

/// A client has taken a part's actuator from the controls.
struct ActuatorOverride {
  ClientId client;
  std::vector<SetField> undo;  // whatever vessel they name, they go to the part's
  Vec3 demand = {};
};

struct Kerbal {
  CrewRole role = CrewRole::pilot;
  bool is_male = true;
  bool is_away = false;       // launched, and not recovered
  std::size_t seniority = 0;  // how many were on the roster before
};

struct Alarm {
  enum class Kind : std::uint8_t { raw, apoapsis, periapsis, node, soi_change };
  enum class WarpAction : std::uint8_t { none, stop, pause };

  Kind kind = Kind::raw;
  std::string title;
  std::string description;
  Time event = Time::never();
  double offset = 0;  // s before the event
  VesselId vessel = {};
  std::uint32_t node = 0;  // its serial
  WarpAction warp_action = WarpAction::stop;
  bool has_rung = false;

  [[nodiscard]] Time time() const { return event == Time::never() ? event : event - offset; }
};

struct GameState {
  std::map<VesselId, VesselState> vessels;  // of the vessels that have been asked about
  Time start;
  double physics_rate = 1;           // the most for a warp to a time, where rails are not allowed
  std::optional<Time> skip_to = {};  // as fast as can be, paused or not
  bool is_stage_locked = false;
  std::map<std::uint32_t, Waypoint> waypoints = {};
  std::map<std::uint32_t, PartForce> forces = {};
  std::set<VesselId> pushed = {};  // those that have a load from `forces`
  std::map<std::uint32_t, TankTransfer> transfers = {};
  std::map<std::pair<PartId, std::string_view>, ActuatorOverride> overrides =
      {};  // by kind of module
  std::map<PartId, ClientId> highlights = {};
  std::map<std::string, Kerbal> roster = {};
  std::map<std::uint32_t, Alarm> alarms = {};
};

/// All that a restore brings back.
struct Moment {
  Scenario scenario;
  GameState state;
};

}  // namespace periapse::krpc
