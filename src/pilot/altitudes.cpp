#include "pilot/altitudes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr double plane_tolerance = to_radians(2);

}  // namespace

double clear_altitude(const World& world, BodyId body) {
  return std::max(world.system()[body].atmosphere.depth, world.highest_ground(body));
}

double parking_altitude(const World& world, BodyId body) {
  const double depth = world.system()[body].atmosphere.depth;
  const double radius = world.system()[body].radius;
  const double over_air = depth > 0 ? depth + 10e3 : 0;
  return std::max(over_air, world.highest_ground(body) + std::min(radius / 10, 20e3));
}

bool is_near_altitude(double altitude, double wanted) {
  return std::abs(altitude - wanted) <= 2000 + std::abs(wanted) / 100;
}

bool has_inclination(const Conic& orbit, std::optional<double> inclination) {
  return !inclination || std::abs(inclination_of(orbit) - *inclination) <= plane_tolerance;
}

bool passes_over(std::optional<double> inclination, double latitude) {
  return !inclination ||
         std::abs(latitude) <= std::min(*inclination, pi - *inclination) + plane_tolerance;
}

double inclination_of(const Conic& orbit) {
  return elementary::angle_between(orbit.normal(), {0, 0, 1});
}

std::string plane_fault(const Conic& orbit, std::optional<double> inclination) {
  if (has_inclination(orbit, inclination)) return {};
  return fmt::format(
      "it is already in an orbit inclined at {:.1f} degrees, and only an ascent from the ground "
      "chooses its plane",
      to_degrees(inclination_of(orbit)));
}

}  // namespace periapse
