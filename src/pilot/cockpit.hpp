// What a step of a mission sees and touches in one tick.
#pragma once

#include <algorithm>

#include "pilot/pilot_state.hpp"

namespace periapse {

/// How a step stands after a tick.
struct Progress {
  enum class Kind : std::uint8_t { going, done, failed };

  Kind kind = Kind::going;
  double pause = 0.1;     // s until the next tick
  std::string text = {};  // what was done, or why it failed

  static Progress after(double seconds) { return {Kind::going, seconds}; }
  static Progress done(std::string remark) { return {Kind::done, 0, std::move(remark)}; }
  static Progress failed(std::string cause) { return {Kind::failed, 0, std::move(cause)}; }
};

struct Cockpit {
  const World& world;
  PilotState& pilot;
  std::vector<Command>& commands;
  StepMemory& memory;
  Time now;
  VesselStatus vessel;
  Instruments gauges;
  const Body& body;
  Controls controls;  // sent after the tick, if they have changed

  double radius;  // m from the body's centre
  Vec3 up;

  Cockpit(const World& own_world, PilotState& state, std::vector<Command>& queue);

  [[nodiscard]] const Craft& craft() const { return *vessel.craft; }
  [[nodiscard]] std::shared_ptr<const System> shared_system() const;
  [[nodiscard]] double altitude() const { return radius - body.radius; }
  [[nodiscard]] bool is_grounded() const { return !vessel.conic; }
  /// The vessel must not be grounded.
  [[nodiscard]] Orbit orbit() const { return {body.id, vessel.conic.value_or(Conic{})}; }
  [[nodiscard]] Vec3 level(Vec3 vector) const { return vector - up * dot(vector, up); }
  [[nodiscard]] double climb_rate() const { return dot(vessel.state.velocity, up); }
  /// The unit vector along the ground, at an angle from north toward east.
  [[nodiscard]] Vec3 compass(double heading) const;

  /// In m/s2: at full throttle; and the pull of gravity, less what the level speed bears.
  [[nodiscard]] double acceleration() const {
    return length(gauges.available_thrust) / gauges.mass;
  }
  [[nodiscard]] double net_gravity() const;
  /// The throttle that would give `wanted` m/s2; over 1 if the engines cannot.
  [[nodiscard]] double throttle_giving(double wanted) const {
    return wanted / std::max(acceleration(), 1e-9);
  }
  /// With the engines that are lit now, and fuel enough.
  [[nodiscard]] double burn_time(double delta_v) const;
  /// In rad/s2, in the worse of pitch and yaw.
  [[nodiscard]] double agility() const { return std::min(gauges.agility.x, gauges.agility.y); }
  /// For the worst turn, with what can turn it now.
  [[nodiscard]] double turn_time() const;
  /// Whether that is enough to be of use.
  [[nodiscard]] bool can_turn() const;

  /// Turns the vessel so that its engines push along `direction`. Returns the angle still to go.
  double aim_thrust(Vec3 direction);
  void cut_thrust() {
    controls.throttle = 0;
    controls.translation = {};
  }
  void remark(std::string text) { pilot.remarks.push_back({now, std::move(text)}); }
};

/// The unit vector at an angle above the level one `along`.
Vec3 elevated(Vec3 along, Vec3 up, double angle);

/// `direction`, or the nearest that lies within `angle` of `axis`. All are unit.
Vec3 within(Vec3 direction, Vec3 axis, double angle);

/// "80.1 km by 80.4 km"
std::string describe_orbit(const Cockpit& cockpit);
/// Ends a step that has reached its orbit.
Progress report_orbit(const Cockpit& cockpit);

}  // namespace periapse
