#include "pilot/cockpit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"
#include "world/world_state.hpp"

namespace periapse {

Cockpit::Cockpit(const World& own_world, PilotState& state, std::vector<Command>& queue)
    : world(own_world),
      pilot(state),
      commands(queue),
      memory(state.memory),
      now(world.time()),
      vessel(world.vessel(state.vessel)),
      gauges(world.instruments(state.vessel)),
      body(world.system()[vessel.body]),
      controls(world.controls(state.vessel)),
      radius(length(vessel.state.position)),
      up(vessel.state.position / radius) {}

std::shared_ptr<const System> Cockpit::shared_system() const {
  return WorldAccess::state(world).system;
}

Vec3 Cockpit::compass(double heading) const {
  const Vec3 east = any_perpendicular(up);
  const auto [sin, cos] = elementary::sin_cos(heading);
  return east * sin + cross(up, east) * cos;
}

double Cockpit::net_gravity() const {
  const Vec3 across = level(vessel.state.velocity);
  return (body.mu / radius - dot(across, across)) / radius;
}

double Cockpit::burn_time(double delta_v) const {
  if (!(acceleration() > 0)) return infinity;
  const double exhaust_speed = length(gauges.available_thrust) / gauges.available_flow;
  return gauges.mass / gauges.available_flow * (1 - elementary::exp(-delta_v / exhaust_speed));
}

double Cockpit::turn_time() const {
  return agility() > 0 ? std::min(15 + 6 / std::sqrt(agility()), 600.0) : 15;
}

bool Cockpit::can_turn() const {
  constexpr double feeble_agility = 0.002;  // rad/s2
  return agility() >= feeble_agility;
}

double Cockpit::aim_thrust(Vec3 direction) {
  const Vec3 push = normalized(gauges.available_thrust, gauges.nose);
  // Canted engines push off the nose. Sideways ones are left to whoever built them.
  const double cant = dot(push, gauges.nose);
  controls.hold = Hold::direction;
  controls.direction = cant < -0.99 ? -direction : direction;
  if (cant > 0.5 && cant < 1 - 1e-9)
    controls.direction = Rotation::between(push, gauges.nose) * direction;
  controls.direction = normalized(controls.direction);
  return elementary::angle_between(gauges.nose, controls.direction);
}

Vec3 elevated(Vec3 along, Vec3 up, double angle) {
  const auto [sin, cos] = elementary::sin_cos(angle);
  return along * cos + up * sin;
}

Vec3 within(Vec3 direction, Vec3 axis, double angle) {
  if (elementary::angle_between(direction, axis) <= angle) return direction;
  return elevated(
      axis, normalized(direction - axis * dot(direction, axis), any_perpendicular(axis)), angle);
}

std::string describe_orbit(const Cockpit& cockpit) {
  const Conic conic = cockpit.orbit().conic;
  const std::string low = format_length(conic.periapsis() - cockpit.body.radius);
  if (conic.apoapsis() > cockpit.body.soi_radius)
    return "an escape path with its periapsis at " + low;
  return fmt::format("{} by {}", low, format_length(conic.apoapsis() - cockpit.body.radius));
}

Progress report_orbit(const Cockpit& cockpit) {
  const bool stays_up = cockpit.vessel.situation == Situation::orbiting;
  return Progress::done(fmt::format("{} {}, {}", stays_up ? "is in orbit of" : "is on a path at",
                                    cockpit.body.name, describe_orbit(cockpit)));
}

}  // namespace periapse
