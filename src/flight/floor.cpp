#include "flight/floor.hpp"

#include <algorithm>

#include "celestial/spin.hpp"

namespace periapse {
namespace {

constexpr double ground_margin = 1;  // m

double above_surface(const Body& body, const Relief& relief, double clearance) {
  return body.radius + std::max(body.atmosphere.depth, relief.highest() + clearance);
}

double periapsis_of(double mu, const State& state) {
  const Vec3 momentum = cross(state.position, state.velocity);
  const Vec3 eccentricity = cross(state.velocity, momentum) / mu - normalized(state.position);
  return dot(momentum, momentum) / (mu * (1 + length(eccentricity)));
}

}  // namespace

bool floor_follows_ground(const Body& body, const Relief& relief, double reach) {
  return !relief.is_smooth() && body.atmosphere.depth < relief.highest() + reach + handover_margin;
}

double lowest_coast(const Body& body, const Relief& relief, double reach) {
  return above_surface(body, relief, reach + ground_margin);
}

double flight_floor(const Body& body, const Relief& relief, double reach) {
  return std::min(above_surface(body, relief, reach + handover_margin), body.soi_radius);
}

bool can_coast(const Body& body, const Relief& relief, double reach, const State& state,
               Time time) {
  const double radius = length(state.position);
  if (radius > flight_floor(body, relief, reach) ||
      periapsis_of(body.mu, state) > lowest_coast(body, relief, reach))
    return true;
  if (!floor_follows_ground(body, relief, reach)) return false;
  const double room = radius - body.radius - 2 * reach - handover_margin;
  if ((body.atmosphere.depth > 0 && radius <= body.top_of_air()) ||
      (body.terrain.has_ocean && room < 0))
    return false;
  return room > relief.ceiling(to_body_fixed(body, time) * state.position, handover_margin);
}

}  // namespace periapse
