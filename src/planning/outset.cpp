#include "planning/outset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "periapse/planning.hpp"

namespace periapse {
namespace {

std::optional<Error> check_altitude(const Body& body, double altitude, double lowest) {
  const double highest = std::min(body.soi_radius - body.radius, 1e18);
  if (altitude >= lowest && altitude < highest) return std::nullopt;
  return Error{fmt::format("an altitude above {} must be from {} to {}", body.name,
                           format_length(lowest), format_length(highest))};
}

}  // namespace

Planner::Planner(const System& system, const Orbit& orbit, Time now)
    : system_(&system), orbit_(orbit), now_(now) {}

Result<Planner> Planner::after(const System& system, const Trajectory& trajectory) {
  if (trajectory.patches.empty()) return Error{"the vessel is on the ground"};
  const Patch& patch = trajectory.nodes.empty() ? trajectory.patches.front()
                                                : trajectory.patch_at(trajectory.nodes.back().time);
  return Planner(system, patch.orbit, patch.start);
}

Patch Outset::patch(double revolutions) const {
  return predict(system, orbit, now, {.patches = 1, .revolutions = revolutions}).patches[0];
}

std::optional<Error> check_orbit_altitude(const Body& body, double altitude) {
  return check_altitude(body, altitude, 0);
}

std::optional<Error> check_apsis_altitude(const Body& body, double altitude) {
  return check_altitude(body, altitude, -0.99 * body.radius);
}

}  // namespace periapse
