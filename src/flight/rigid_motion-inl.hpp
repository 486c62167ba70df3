// The motion of a rigid vessel in one step: drift half, kick with the forces there, drift half.
// That is second order for one evaluation, and symplectic under gravity alone.
//
// With `Real` as double, `flight` is a `FlightState` and `plant` a `Plant`. With `Pack`, they are
// structs with the same members, and hold a vessel in each lane.
#if defined(PERIAPSE_FLIGHT_RIGID_MOTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_FLIGHT_RIGID_MOTION_INL
#undef PERIAPSE_FLIGHT_RIGID_MOTION_INL
#else
#define PERIAPSE_FLIGHT_RIGID_MOTION_INL
#endif

#include "core/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// As `velocity_over_ground`. `day_rate` is the body's spin about z, in rad/s.
template <class Real>
HWY_INLINE VecOf<Real> less_ground(const VecOf<Real>& velocity, const VecOf<Real>& position,
                                   const Real& day_rate) {
  return {velocity.x + day_rate * position.y, velocity.y - day_rate * position.x, velocity.z};
}

/// In 1/s: how fast the spin and the air change a vessel's motion. A step must be shorter than the
/// inverse. Only light debris needs shorter ones than the grid's.
template <class Real>
HWY_INLINE Real stiffness_of(const auto& flight, const auto& plant, const Real& day_rate) {
  const Real rate = 4 * length(flight.spin);
  if (!any(flight.density > 0)) return rate;
  const Real airspeed = length(less_ground(flight.state.velocity, flight.state.position, day_rate));
  const Real flux = flight.density * airspeed;
  return max(rate, max(flux * plant.mobility, sqrt(flux * airspeed * plant.turnability)));
}

/// `attitude`, and then the Cayley map of a `turn` in its own frame, which needs no trigonometry.
/// The result is not unit.
template <class Real>
HWY_INLINE RotationOf<Real> cayley_product(const RotationOf<Real>& attitude,
                                           const VecOf<Real>& turn) {
  const VecOf<Real> half = turn * 0.5;
  return {half * attitude.scalar + attitude.vector + cross(attitude.vector, half),
          attitude.scalar - dot(attitude.vector, half)};
}

/// Of a quaternion of any length.
template <class Real>
HWY_INLINE MatrixOf<Real> matrix_of(const RotationOf<Real>& rotation) {
  const VecOf<Real>& v = rotation.vector;
  const VecOf<Real> twice = v * (2 / (dot(v, v) + rotation.scalar * rotation.scalar));
  const VecOf<Real> square = times(v, twice);
  const VecOf<Real> skew = twice * rotation.scalar;
  const VecOf<Real> mixed{v.y * twice.z, v.z * twice.x, v.x * twice.y};
  return {{1 - (square.y + square.z), mixed.z + skew.z, mixed.y - skew.y},
          {mixed.z - skew.z, 1 - (square.z + square.x), mixed.x + skew.x},
          {mixed.y + skew.y, mixed.x - skew.x, 1 - (square.x + square.y)}};
}

/// Where a vessel is halfway through a step, and its forces are worked out.
template <class Real>
struct Midstep {
  VecOf<Real> position;
  Real radius;
  MatrixOf<Real> to_outside;  // from the craft's frame

  HWY_INLINE Midstep(const auto& flight, double duration)
      : position(flight.state.position + flight.state.velocity * (duration / 2)),
        radius(length(position)),
        to_outside(
            matrix_of<Real>(cayley_product<Real>(flight.attitude, flight.spin * (duration / 2)))) {}

  // Both are through the air, in the craft's frame.
  [[nodiscard]] HWY_INLINE VecOf<Real> airspeed(const auto& flight, const Real& day_rate,
                                                double duration) const {
    const VecOf<Real> velocity = flight.state.velocity + flight.acceleration * (duration / 2);
    return turn_back(to_outside, less_ground(velocity, position, day_rate));
  }
  [[nodiscard]] HWY_INLINE VecOf<Real> air_spin(const auto& flight, const Real& day_rate) const {
    return flight.spin - VecOf<Real>{to_outside.x.z, to_outside.y.z, to_outside.z.z} * day_rate;
  }
};

/// Counts the engines' delta-v, and returns the inverse of the step's mean mass.
template <class Real>
HWY_INLINE Real spend_mass(auto& flight, const Real& before, const Real& after, double duration) {
  const Real inverse_mass = 2 / (before + after);
  flight.helm.delta_v_spent = flight.helm.delta_v_spent + flight.thrust * inverse_mass * duration;
  return inverse_mass;
}

/// Moves the centre of mass to the end of the step. `felt` is in m/s2, in the craft's frame.
template <class Real>
HWY_INLINE void kick(auto& flight, const Midstep<Real>& middle, const Real& mu,
                     const VecOf<Real>& felt, double duration) {
  const Real pull = mu / (middle.radius * middle.radius * middle.radius);
  flight.acceleration = middle.to_outside * felt - middle.position * pull;
  flight.state.velocity = flight.state.velocity + flight.acceleration * duration;
  flight.state.position = middle.position + flight.state.velocity * (duration / 2);
}

/// The spin halfway through a step of Euler's equations, by the implicit midpoint rule. All is in
/// the craft's frame.
template <class Real>
HWY_INLINE VecOf<Real> midpoint_spin(const auto& plant, const VecOf<Real>& spin,
                                     const VecOf<Real>& torque, double duration) {
  constexpr int most_rounds = 12;
  const VecOf<Real> driven = spin + plant.inverse_inertia * torque * (duration / 2);
  VecOf<Real> middle = driven;
  auto is_open = Real(duration) > 0;  // each lane stops when it would have alone
  for (int round = 0; round < most_rounds && any(is_open); ++round) {
    const VecOf<Real> next =
        driven - plant.inverse_inertia * cross(middle, plant.inertia * middle) * (duration / 2);
    const VecOf<Real> change = next - middle;
    middle = select_each(is_open, next, middle);
    // Each round gains a factor of the step's turn, so this is the error of the last but one.
    is_open = is_open && dot(change, change) * (duration * duration) > 1e-24;
  }
  return middle;
}

/// Turns it to the end of the step. A free body keeps its momentum and its energy to rounding.
template <class Real>
HWY_INLINE void rotate(auto& flight, const auto& plant, const VecOf<Real>& torque,
                       double duration) {
  const VecOf<Real> middle = midpoint_spin<Real>(plant, flight.spin, torque, duration);
  const RotationOf<Real> turned = cayley_product<Real>(flight.attitude, middle * duration);
  const Real scale = 1 / sqrt(dot(turned.vector, turned.vector) + turned.scalar * turned.scalar);
  flight.spin = middle * 2 - flight.spin;
  flight.attitude = {turned.vector * scale, turned.scalar * scale};
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
