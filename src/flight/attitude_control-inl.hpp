// From a hold mode to an input of pitch, yaw and roll, with no gain to tune. `Real`, `flight` and
// `plant` are as in rigid_motion-inl.hpp; all the lanes have the same mode.
#if defined(PERIAPSE_FLIGHT_ATTITUDE_CONTROL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_FLIGHT_ATTITUDE_CONTROL_INL
#undef PERIAPSE_FLIGHT_ATTITUDE_CONTROL_INL
#else
#define PERIAPSE_FLIGHT_ATTITUDE_CONTROL_INL
#endif

#include "core/series-inl.hpp"
#include "flight/path_frame.hpp"
#include "flight/rigid_motion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// What the controls need of the body.
template <class Real>
struct Planet {
  Real mu;        // m3/s2
  Real day_rate;  // rad/s
};

/// As `PathFrame`.
template <class Real>
struct PathAxes {
  MatrixOf<Real> axes;
  VecOf<Real> spin;
};

template <class Real>
PathAxes<Real> path_axes(Hold hold, const Planet<Real>& planet, const auto& state) {
  using Vec = VecOf<Real>;
  const bool over_ground = hold == Hold::surface_prograde || hold == Hold::surface_retrograde;
  const Vec velocity =
      over_ground ? less_ground(state.velocity, state.position, planet.day_rate) : state.velocity;
  const Real inverse_radius = 1 / length(state.position);
  const Real speed = length(velocity);
  const Real inverse_speed = 1 / max(speed, 1.0);
  const Vec up = state.position * inverse_radius;
  // A vessel that hovers has no path to speak of, and is kept upright.
  const auto hovers = speed < 1;
  const Vec forward =
      select_each(hovers, hold == Hold::surface_retrograde ? -up : up, velocity * inverse_speed);
  const Vec across = cross(up, forward);
  // A vertical path takes east for its normal, and at a pole, y.
  const Vec east{-forward.y, forward.x, 0.0};
  const Vec side = select_each(dot(across, across) > 1e-18, across,
                               select_each(dot(east, east) > 0, east, Vec{0.0, 1.0, 0.0}));
  const Vec normal = side * (1 / length(side));
  // In a slow climb it is thrust, and not gravity, that bends the path.
  const Real rate = planet.mu * inverse_radius * inverse_radius * inverse_speed;
  return {{normal, cross(forward, normal), forward},
          across * select(rate < 0.01 && !hovers, rate, 0.0)};
}

template <class Matrix>
HWY_INLINE auto aim_in(const Matrix& axes, Hold hold) {
  if (hold == Hold::normal || hold == Hold::anti_normal)
    return hold == Hold::normal ? axes.x : -axes.x;
  if (hold == Hold::radial_out || hold == Hold::radial_in)
    return hold == Hold::radial_out ? axes.y : -axes.y;
  return hold == Hold::prograde || hold == Hold::surface_prograde ? axes.z : -axes.z;
}

/// The least turn that takes the nose to `aim`; none if that is zero.
template <class Real>
HWY_INLINE VecOf<Real> turn_toward(const VecOf<Real>& aim) {
  const Real sine = sqrt(aim.x * aim.x + aim.y * aim.y);
  const Real angle = arc_tangent(sine, aim.z);
  const auto has_axis = sine > 1e-12;
  const Real scale = angle / max(sine, 1e-12);
  return {select(has_axis, -aim.y * scale, angle), select(has_axis, aim.x * scale, 0.0), 0.0};
}

/// Toward a wish for the roof. Roll means little until the nose is nearly there.
template <class Real>
Real roll_toward(const VecOf<Real>& aim, const VecOf<Real>& roof) {
  const VecOf<Real> across = roof - aim * dot(roof, aim);
  return select(aim.z > 0.8 && dot(across, across) > 0.05 * 0.05, arc_tangent(across.x, -across.y),
                0.0);
}

/// As `Rotation::turn`.
template <class Real>
VecOf<Real> turn_of(const RotationOf<Real>& rotation) {
  const Real sine = length(rotation.vector);
  const Real angle = 2 * arc_tangent(sine, abs(rotation.scalar));
  return rotation.vector * (select(rotation.scalar < 0, -angle, angle) / max(sine, 1e-300));
}

/// In the vessel's axes.
template <class Real>
struct AttitudeError {
  VecOf<Real> turn;  // rad, from where it points to the aim
  VecOf<Real> spin;  // rad/s, beyond the aim's own
};

/// The hold must not be off.
template <class Real>
HWY_INLINE AttitudeError<Real> attitude_error(const auto& flight, const auto& plant,
                                              const Planet<Real>& planet) {
  const auto& controls = flight.helm.controls;
  const RotationOf<Real> to_craft = flight.attitude.inverse();
  if (controls.hold == Hold::attitude) {
    return {plant.to_axes * turn_of<Real>(to_craft * flight.helm.held),
            plant.to_axes * flight.spin};
  }
  VecOf<Real> aim = controls.direction;
  VecOf<Real> spin = flight.spin;
  if (follows_path(controls.hold)) {
    const PathAxes<Real> path = path_axes(controls.hold, planet, flight.state);
    aim = aim_in(path.axes, controls.hold);
    spin = spin - to_craft * path.spin;
  }
  aim = plant.to_axes * (to_craft * aim);
  VecOf<Real> turn = turn_toward<Real>(aim);
  if (any(sum_of_sizes(controls.roof) > 0))
    turn.z = roll_toward<Real>(aim, plant.to_axes * (to_craft * controls.roof));
  return {turn, plant.to_axes * spin};
}

/// How hard a hold turns.
template <class Real>
struct Manner {
  Real braking_share;  // of the authority; the rest is for lag and disturbance
  Real fastest_turn;   // rad/s
  Real angle_gain;     // 1/s
  Real knee_scale;     // s2: the inverse of that, squared
};

inline constexpr Manner<double> gentle{0.4, 0.5, 2, 0.25};
/// The game's SAS turns a probe that has 4.3 rad/s2 by 90 degrees, and settles, within 2 s.
inline constexpr Manner<double> brisk{0.8, 3, 3.5, 1 / 12.25};
inline constexpr double gain_ratio = 4;  // of the rate's gain to the angle's, for critical damping

/// Control surfaces lag, so the less of the torque is prompt, the gentler a turn must be.
template <class Real>
Manner<Real> manner_for(const Real& briskness, double duration) {
  // A gain that would take out more than the whole error of rate in one step rings.
  const double stiffest =
      std::clamp(1 / (gain_ratio * duration), gentle.angle_gain, brisk.angle_gain);
  const Real gain = gentle.angle_gain + briskness * (stiffest - gentle.angle_gain);
  return {gentle.braking_share + briskness * (brisk.braking_share - gentle.braking_share),
          gentle.fastest_turn + briskness * (brisk.fastest_turn - gentle.fastest_turn), gain,
          1 / (gain * gain)};
}

/// The spin, in rad/s, at which to close `turn`. `agility` is in rad/s2, at a full input.
template <class Real>
HWY_INLINE Real closing_spin(const Real& turn, const Real& agility, const Manner<Real>& manner) {
  const Real braking = manner.braking_share * agility;
  const Real angle = abs(turn);
  // A line near the aim, and beyond it the parabola of steady braking that joins it smoothly.
  const Real knee = braking * manner.knee_scale;
  Real speed = manner.angle_gain * angle;
  if (const auto is_far = angle > knee; any(is_far))
    speed = select(is_far, sqrt(abs(braking * (2 * angle - knee))), speed);
  return flip_sign(min(speed, manner.fastest_turn), turn);
}

/// On one axis, turns as fast as the authority can still stop, and cancels the disturbance. The
/// stick outranks it. `prompt` is the part of the authority that may be used hard.
template <class Real, auto axis>
HWY_INLINE Real steer(const auto& flight, const auto& plant, const AttitudeError<Real>& error,
                      const VecOf<Real>& prompt, double duration) {
  const auto& controls = flight.helm.controls;
  const Real& authority = flight.authority.*axis;
  const Real share = 1 / max(authority, 1e-200);
  Manner<Real> manner{gentle.braking_share, gentle.fastest_turn, gentle.angle_gain,
                      gentle.knee_scale};
  if (any(controls.is_brisk))
    manner = manner_for(select(controls.is_brisk, min(prompt.*axis * share, 1.0), 0.0), duration);
  const Real lack =
      closing_spin(error.turn.*axis, authority * plant.inverse_axis_inertia.*axis, manner) -
      error.spin.*axis;
  const Real torque = plant.axis_inertia.*axis * (gain_ratio * manner.angle_gain) * lack;
  const Real input = clamp_between((torque - flight.disturbance.*axis) * share, -1, 1);
  const Real& stick = controls.rotation.*axis;
  return select(abs(stick) > 0, stick, select(authority > 0, input, 0.0));
}

template <class Real>
struct Inputs {
  VecOf<Real> rotation;  // pitch, yaw and roll
  Real steering;         // of the wheels
};

/// What the controls ask for, over a step of this duration.
template <class Real>
Inputs<Real> choose_inputs(auto& flight, const auto& plant, const Planet<Real>& planet,
                           const VecOf<Real>& prompt, double duration) {
  using Vec = VecOf<Real>;
  constexpr double steering_gain = 3;  // full locks for each radian off course
  const auto& controls = flight.helm.controls;
  const Real steering = controls.wheel_steering + controls.rotation.y;
  if (controls.hold == Hold::off) {
    const Vec sum = controls.rotation + controls.trim + controls.assist;
    return {{clamp_between(sum.x, -1, 1), clamp_between(sum.y, -1, 1), clamp_between(sum.z, -1, 1)},
            steering};
  }
  if (const auto is_moved = sum_of_sizes(controls.rotation) + abs(steering) > 0; any(is_moved)) {
    auto& held = flight.helm.held;
    held = {select_each(is_moved, flight.attitude.vector, held.vector),
            select(is_moved, flight.attitude.scalar, held.scalar)};
  }
  const AttitudeError<Real> error = attitude_error(flight, plant, planet);
  // A steered wheel sets the rate of turn and not a torque, so it answers the angle alone.
  return {{steer<Real, &Vec::x>(flight, plant, error, prompt, duration),
           steer<Real, &Vec::y>(flight, plant, error, prompt, duration),
           steer<Real, &Vec::z>(flight, plant, error, prompt, duration)},
          select(abs(steering) > 0, steering, steering_gain * error.turn.y)};
}

/// Whatever turned the vessel beyond what was commanded is the disturbance: air, ground or thrust.
template <class Real>
HWY_INLINE void observe(auto& flight, const auto& plant, const VecOf<Real>& spin_before,
                        const VecOf<Real>& commanded, double duration) {
  constexpr double smoothing_time = 0.15;  // s
  if (flight.helm.controls.hold == Hold::off) {
    flight.disturbance = {0.0, 0.0, 0.0};
    return;
  }
  const VecOf<Real> torque =
      times(plant.axis_inertia, plant.to_axes * (flight.spin - spin_before)) * (1 / duration);
  flight.disturbance = flight.disturbance + (torque - commanded - flight.disturbance) *
                                                (duration * (1 / smoothing_time));
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
