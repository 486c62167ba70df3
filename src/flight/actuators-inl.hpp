// What engines, thrusters and reaction wheels do in one step. With `Real` as double, a `jet` and a
// `nozzle` are those of `Propulsion`; the rest is as in rigid_motion-inl.hpp.
#if defined(PERIAPSE_FLIGHT_ACTUATORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_FLIGHT_ACTUATORS_INL
#undef PERIAPSE_FLIGHT_ACTUATORS_INL
#else
#define PERIAPSE_FLIGHT_ACTUATORS_INL
#endif

#include <span>

#include "core/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// Moves `spool` toward the jet's setting with a first-order lag, sets its flow, and counts its
/// charge. Returns the flow that it would have with all the charge that it wants.
template <class Real>
HWY_INLINE Real set_flow(auto& jet, Real& spool, auto& power, double duration) {
  const Real gap = jet.setting - spool;
  const Real rate = select(gap > 0, jet.spool_up, jet.spool_down);
  spool = select(rate > 0 && abs(gap) > 1e-3, spool + gap * min(rate * duration, 1.0), jet.setting);
  const auto burns = spool > 0 && jet.supply > 0;
  const Real level = jet.least_flow + spool * (jet.most_flow - jet.least_flow);
  const Real flow = select(burns, level * jet.flow_multiplier * jet.supply, 0.0);
  power.made = power.made + select(burns, jet.charge_output * spool * duration, 0.0);
  power.wanted = power.wanted + flow * jet.charge_per_kilogram * duration;
  jet.flow = select(jet.charge_per_kilogram > 0, flow * power.share, flow);
  return flow;
}

/// The torque that a full input would give, on each axis. `nozzles` are none while RCS is off.
template <class Real>
HWY_INLINE VecOf<Real> authority_of(const auto& jets, const auto& nozzles) {
  VecOf<Real> authority{0.0, 0.0, 0.0};
  for (const auto& jet : jets)
    authority = authority + jet.leverage * (jet.flow * jet.exhaust_speed);
  for (const auto& nozzle : nozzles) authority = authority + nozzle.leverage * nozzle.available;
  return authority;
}

/// Sets a nozzle's thrust, and returns the kg that it draws.
template <class Real>
HWY_INLINE Real open_nozzle(auto& nozzle, const VecOf<Real>& input, double duration) {
  const Real wish = clamp_between(dot(input, nozzle.mix) + nozzle.translation, 0, 1);
  const Real level = select(wish < nozzle.full_from, wish, 1.0);
  nozzle.thrust = nozzle.available * level;
  return select(nozzle.thrust > 0, level * duration * nozzle.full_flow, 0.0);
}

/// The kg that the engines and RCS will have burned since the tanks were settled. They are summed
/// afresh and in order, so that a flight that is loaded from its state has the same bits.
template <class Real>
HWY_INLINE std::array<Real, 2> total_burned(std::span<const Real> burned,
                                            std::span<const Real> draws, std::size_t engines) {
  std::array<Real, 2> totals{0.0, 0.0};
  for (std::size_t i = 0; i < engines; ++i) totals[0] = totals[0] + (burned[i] + draws[i]);
  for (std::size_t i = engines; i < burned.size(); ++i)
    totals[1] = totals[1] + (burned[i] + draws[i]);
  return totals;
}

/// Sets the strokes of a jet's gimbal, which rests while there is no thrust.
template <class Real>
HWY_INLINE void swing_gimbal(auto& jet, const VecOf<Real>& input) {
  const auto pushes = jet.flow * jet.exhaust_speed > 0;
  jet.strokes = {select(pushes, clamp_between(dot(input, jet.mixes[0]), -1, 1), 0.0),
                 select(pushes, clamp_between(dot(input, jet.mixes[1]), -1, 1), 0.0)};
}

/// About the centre of mass, in the craft's frame.
template <class Real>
HWY_INLINE void add_thrust(auto& flight, const auto& jets, const auto& nozzles, auto& load) {
  for (auto& jet : jets) {
    const VecOf<Real> direction =
        jet.direction + (jet.swings[0] * jet.strokes[0] + jet.swings[1] * jet.strokes[1]);
    jet.force = direction * (jet.flow * jet.exhaust_speed / length(direction));
    load.force = load.force + jet.force;
    load.torque = load.torque + cross(jet.arm, jet.force);
  }
  flight.thrust = length(load.force);
  for (const auto& nozzle : nozzles) {
    const VecOf<Real> force = nozzle.direction * nozzle.thrust;
    load.force = load.force + force;
    load.torque = load.torque + cross(nozzle.arm, force);
  }
}

/// Adds the reaction wheels' torque and the load from outside, and counts the charge of all wheels.
/// `wheels` and `wheel_rate` are the torque and the charge a second at a full input.
template <class Real>
HWY_INLINE void add_wheels(auto& flight, const auto& plant, const VecOf<Real>& wheels,
                           const Real& wheel_rate, const VecOf<Real>& input, auto& load,
                           double duration) {
  constexpr double motor_rate = 2;  // units/s, for a rover at full throttle
  load.force = load.force + flight.helm.force;
  load.torque = load.torque + turn_back(plant.to_axes, times(wheels, input)) + flight.helm.torque;
  const Real rate =
      wheel_rate * sum_of_sizes(input) + motor_rate * abs(flight.helm.controls.wheel_throttle);
  flight.power.wanted = flight.power.wanted + rate * duration;
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
