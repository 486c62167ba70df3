#include "flight/floor.hpp"

#include <algorithm>

namespace periapse {
namespace {

constexpr double ground_margin = 1;      // m
constexpr double handover_margin = 500;  // m; more than a step carries anything below 25 km/s

double above_surface(const Body& body, const Relief& relief, double clearance) {
  return body.radius + std::max(body.atmosphere.depth, relief.highest() + clearance);
}

double periapsis_of(double mu, const State& state) {
  const Vec3 momentum = cross(state.position, state.velocity);
  const Vec3 eccentricity = cross(state.velocity, momentum) / mu - normalized(state.position);
  return dot(momentum, momentum) / (mu * (1 + length(eccentricity)));
}

}  // namespace

double lowest_coast(const Body& body, const Relief& relief, double reach) {
  return above_surface(body, relief, reach + ground_margin);
}

double flight_floor(const Body& body, const Relief& relief, double reach) {
  return std::min(above_surface(body, relief, reach + handover_margin), body.soi_radius);
}

bool can_coast(const Body& body, const Relief& relief, double reach, const State& state) {
  return length(state.position) > flight_floor(body, relief, reach) ||
         periapsis_of(body.mu, state) > lowest_coast(body, relief, reach);
}

}  // namespace periapse
