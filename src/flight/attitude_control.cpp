#include "flight/attitude_control.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "flight/over_ground.hpp"

namespace periapse {
namespace {

struct Manner {
  double braking_share = 0;  // of the authority; the rest is for lag and disturbance
  double fastest_turn = 0;   // rad/s
  double angle_gain = 0;     // 1/s
};

constexpr Manner gentle{0.4, 0.5, 2};
/// The game's SAS turns a probe that has 4.3 rad/s2 by 90 degrees, and settles, within 2 s.
constexpr Manner brisk{0.8, 3, 3.5};
constexpr double gain_ratio = 4;  // of the rate's gain to the angle's, for critical damping

/// Control surfaces lag, so the more of the torque is theirs, the gentler a turn must be.
Manner manner_for(double briskness, double duration) {
  // A gain that would take out more than the whole error of rate in one step rings.
  const double stiffest =
      std::clamp(1 / (gain_ratio * duration), gentle.angle_gain, brisk.angle_gain);
  return {std::lerp(gentle.braking_share, brisk.braking_share, briskness),
          std::lerp(gentle.fastest_turn, brisk.fastest_turn, briskness),
          std::lerp(gentle.angle_gain, stiffest, briskness)};
}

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

/// The spin, in rad/s, at which to close `turn`.
double closing_spin(double turn, double inertia, double authority, const Manner& manner) {
  const auto [braking_share, fastest_turn, angle_gain] = manner;
  const double braking = braking_share * authority / inertia;
  const double angle = std::abs(turn);
  // A line near the aim, and beyond it the parabola of steady braking that joins it smoothly.
  const double knee = braking / (angle_gain * angle_gain);
  const double speed = angle < knee ? angle_gain * angle : std::sqrt(braking * (2 * angle - knee));
  return std::copysign(std::min(speed, fastest_turn), turn);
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

Vec3 steer(const AttitudeError& error, const Plant& plant, Vec3 brisk_torque, double duration) {
  const auto input_on = [&](double Vec3::* axis) {
    const double inertia = plant.inertia.*axis;
    const double authority = plant.authority.*axis;
    if (!(authority > 0)) return 0.0;
    const double briskness = brisk_torque.*axis / authority;
    const Manner manner = briskness > 0 ? manner_for(std::min(briskness, 1.0), duration) : gentle;
    const double lack =
        closing_spin(error.turn.*axis, inertia, authority, manner) - error.spin.*axis;
    const double torque = inertia * (gain_ratio * manner.angle_gain) * lack;
    return std::clamp((torque - plant.disturbance.*axis) / authority, -1.0, 1.0);
  };
  return {input_on(&Vec3::x), input_on(&Vec3::y), input_on(&Vec3::z)};
}

}  // namespace periapse
