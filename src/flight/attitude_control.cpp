#include "flight/attitude_control.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "flight/over_ground.hpp"

namespace periapse {
namespace {

constexpr double braking_share = 0.4;  // of the authority; the rest is for lag and disturbance
constexpr double fastest_turn = 0.5;   // rad/s
constexpr double angle_gain = 2;       // 1/s; with the next, it is critically damped
constexpr double rate_gain = 8;        // 1/s

Vec3 aim_in(const PathFrame& frame, Hold hold) {
  const Mat3& axes = frame.axes;
  if (hold == Hold::normal || hold == Hold::anti_normal)
    return hold == Hold::normal ? axes.x : -axes.x;
  if (hold == Hold::radial_out || hold == Hold::radial_in)
    return hold == Hold::radial_out ? axes.y : -axes.y;
  return hold == Hold::prograde || hold == Hold::surface_prograde ? axes.z : -axes.z;
}

/// The least turn that takes the nose to `aim`, and with a wish for the roof, the roll to meet it.
Vec3 turn_toward(Vec3 aim, Vec3 roof) {
  const double sine = length({aim.x, aim.y, 0});
  const Vec3 axis = sine > 1e-12 ? Vec3{-aim.y, aim.x, 0} / sine : Vec3{1, 0, 0};
  Vec3 turn = axis * elementary::atan2(sine, aim.z);
  // Roll means little until the nose is nearly there.
  const Vec3 across = roof - aim * dot(roof, aim);
  if (aim.z > 0.8 && length(across) > 0.05) turn.z = elementary::atan2(across.x, -across.y);
  return turn;
}

double steer_axis(double turn, double spin, double inertia, double authority, double disturbance) {
  if (!(authority > 0)) return 0;
  const double braking = braking_share * authority / inertia;
  const double angle = std::abs(turn);
  // A line near the aim, and beyond it the parabola of steady braking that joins it smoothly.
  const double knee = braking / (angle_gain * angle_gain);
  const double speed = angle < knee ? angle_gain * angle : std::sqrt(braking * (2 * angle - knee));
  const double wanted = std::copysign(std::min(speed, fastest_turn), turn);
  return std::clamp((inertia * rate_gain * (wanted - spin) - disturbance) / authority, -1.0, 1.0);
}

}  // namespace

PathFrame::PathFrame(Hold hold, const Body& body, const State& state) {
  const bool over_ground = hold == Hold::surface_prograde || hold == Hold::surface_retrograde;
  const Vec3 velocity = over_ground ? velocity_over_ground(body, state) : state.velocity;
  const double radius = length(state.position);
  const Vec3 up = state.position / radius;
  // A vessel that hovers has no path to speak of, and is kept upright.
  const bool hovers = dot(velocity, velocity) < 1;
  const Vec3 forward =
      hovers ? (hold == Hold::surface_retrograde ? -up : up) : normalized(velocity);
  const Vec3 across = cross(up, forward);
  const Vec3 normal = length(across) > 1e-9 ? normalized(across) : any_perpendicular(forward);
  axes = {normal, cross(forward, normal), forward};
  const double rate = hovers ? 0 : body.mu / (radius * radius * length(velocity));
  // In a slow climb it is thrust, and not gravity, that bends the path.
  spin = across * (rate < 0.01 ? rate : 0);
}

AttitudeError attitude_error(const FlightState& flight, const Body& body, const Rotation& axes) {
  const Controls& controls = flight.helm.controls;
  const Rotation to_axes = axes * flight.attitude.inverse();
  AttitudeError error{{}, axes * flight.spin};
  if (controls.hold == Hold::attitude) {
    error.turn = to_axes * (flight.helm.held * flight.attitude.inverse()).turn();
    return error;
  }
  Vec3 aim = controls.direction;
  if (follows_path(controls.hold)) {
    const PathFrame frame(controls.hold, body, flight.state);
    aim = aim_in(frame, controls.hold);
    error.spin -= to_axes * frame.spin;
  }
  if (aim != Vec3{}) error.turn = turn_toward(to_axes * aim, to_axes * controls.roof);
  return error;
}

Vec3 steer(const AttitudeError& error, Vec3 inertia, Vec3 authority, Vec3 disturbance) {
  const auto& [turn, spin] = error;
  return {steer_axis(turn.x, spin.x, inertia.x, authority.x, disturbance.x),
          steer_axis(turn.y, spin.y, inertia.y, authority.y, disturbance.y),
          steer_axis(turn.z, spin.z, inertia.z, authority.z, disturbance.z)};
}

}  // namespace periapse
