#include "planning/outset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "celestial/ground/relief.hpp"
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

Task<std::optional<Event>> Outset::ending_before(Time until) const {
  constexpr int most_revolutions = 500;
  const Conic& conic = orbit.conic;
  const bool is_low = conic.periapsis() < clear_radius(system, body());
  if (!is_low && conic.apoapsis() < std::min(body().nearest_sphere, body().soi_radius))
    co_return std::nullopt;
  Time from = now;
  for (int turn = 0; turn < most_revolutions && from < until; ++turn) {
    const Trajectory path = predict(system, orbit, from, {until, 1, 1});
    co_await Work(is_low ? 300 : 20);
    if (path.patches[0].ending != PatchEnd::horizon) co_return path.events.back();
    from = path.patches[0].end;
  }
  co_return std::nullopt;
}

Task<double> Outset::time_to_leave(double span) const {
  const std::optional<Event> ending = co_await ending_before(now + std::min(span, Time::limit));
  co_return ending ? 0.9 * (ending->time - now) : infinity;
}

double clear_radius(const System& system, const Body& body) {
  return body.radius + std::max(body.atmosphere.depth, system.reliefs()[body.id.index()].highest());
}

BodyId child_toward(const System& system, BodyId centre, BodyId body) {
  if (body == centre) return {};
  while (system[body].parent != centre) body = system[body].parent;
  return body;
}

BodyId common_centre(const System& system, BodyId one, BodyId other) {
  while (!system.is_within(other, one)) one = system[one].parent;
  return one;
}

std::optional<Error> check_orbit_altitude(const Body& body, double altitude) {
  return check_altitude(body, altitude, 0);
}

std::optional<Error> check_apsis_altitude(const Body& body, double altitude) {
  return check_altitude(body, altitude, -0.99 * body.radius);
}

}  // namespace periapse
