// Orbits and references that several folders of tests share.
#pragma once

#include "support/fixtures.hpp"

namespace periapse::testing {

/// At time 0 the ship is at a 700 km periapsis, prograde in the Mun's plane, and the Mun is `phase`
/// degrees ahead of it.
inline State mun_transfer(double apoapsis, double phase) {
  constexpr double periapsis = 700e3;
  const double speed = std::sqrt(2 * kerbin_mu * apoapsis / (periapsis * (periapsis + apoapsis)));
  const double angle = 1.70000004768372 - to_radians(phase);
  return {Vec3{std::cos(angle), std::sin(angle), 0} * periapsis,
          Vec3{-std::sin(angle), std::cos(angle), 0} * speed};
}

inline World world_with(std::string_view body, const Placement& placement) {
  World world(kerbol());
  must(world.apply(AddVessel{"ship", body_named(body).id, placement}));
  return world;
}

inline constexpr VesselId ship = VesselId::at(0);

/// Newton's law by fourth-order Runge-Kutta: a reference that knows nothing of conics.
inline State integrate(double mu, State state, double duration, int steps) {
  const auto rate = [mu](const State& at) {
    return State{at.velocity, at.position * (-mu / std::pow(length(at.position), 3))};
  };
  const auto times = [](const State& a, double scale) {
    return State{a.position * scale, a.velocity * scale};
  };
  const double h = duration / steps;
  for (int i = 0; i < steps; ++i) {
    const State k1 = rate(state);
    const State k2 = rate(state + times(k1, h / 2));
    const State k3 = rate(state + times(k2, h / 2));
    const State k4 = rate(state + times(k3, h));
    state = state + times(k1 + times(k2 + k3, 2) + k4, h / 6);
  }
  return state;
}

}  // namespace periapse::testing
