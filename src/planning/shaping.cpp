// Plans that reshape or turn an orbit with one burn.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/planning.hpp"
#include "planning/aiming.hpp"

namespace periapse {
namespace {

const char* name_of(Apsis apsis) { return apsis == Apsis::periapsis ? "periapsis" : "apoapsis"; }

std::optional<Time> time_of(const Patch& patch, Apsis apsis) {
  return apsis == Apsis::periapsis ? patch.periapsis_time() : patch.apoapsis_time();
}

/// The burn to level flight at the speed that puts the opposite apsis at `radius`.
Node level_off(const Conic& conic, Time time, double radius) {
  const State state = conic.state_at(time);
  const double here = length(state.position);
  const double speed = std::sqrt(2 * conic.mu() * radius / (here * (here + radius)));
  const Vec3 velocity = normalized(cross(conic.normal(), state.position)) * speed;
  return Node::from_change(time, state, velocity - state.velocity);
}

/// Along the velocity, now, for an orbit that will not reach its periapsis again.
std::optional<Node> set_apoapsis_now(const Conic& conic, Time time, double radius) {
  const State state = conic.state_at(time);
  const double here = length(state.position);
  if (radius <= here) return std::nullopt;
  // Energy and angular momentum at a fixed angle of climb fix the speed.
  const double level = length(cross(state.position, normalized(state.velocity))) / radius;
  const double speed = std::sqrt(2 * conic.mu() * (1 / here - 1 / radius) / (1 - level * level));
  return Node{time, speed - length(state.velocity)};
}

/// After a transfer its capture is wanted, not the periapsis that the departure burn has just made.
/// What is already falling toward its periapsis is captured there, whatever it would meet later.
std::size_t capturing_patch(std::span<const Patch> patches) {
  const Patch& present = patches[0];
  const State state = present.orbit.conic.state_at(present.start);
  const bool is_low = length(state.position) < 1.1 * present.orbit.conic.periapsis();
  if (!is_low && dot(state.position, state.velocity) < 0 && present.periapsis_time()) return 0;
  const auto entry = std::ranges::find(patches, PatchEnd::soi_entry, &Patch::ending);
  const bool only_leaves = entry == patches.end() && is_low && present.ending == PatchEnd::soi_exit;
  const std::size_t next = only_leaves ? 1 : static_cast<std::size_t>(entry - patches.begin()) + 1;
  return next < patches.size() ? next : 0;
}

/// Then the apoapsis that its conic has beyond the air is not one that it will reach.
bool falls_toward_air(const Outset& outset) {
  const State state = outset.orbit.conic.state_at(outset.now);
  const double top = outset.body().top_of_air();
  return top > outset.body().radius && outset.orbit.conic.periapsis() < top &&
         dot(state.position, state.velocity) < 0;
}

}  // namespace

Planner::Plan Planner::circularise(Apsis where) const {
  const Trajectory path = predict(*system_, orbit_, now_, {.patches = 6, .revolutions = 1});
  const std::size_t first = where == Apsis::periapsis ? capturing_patch(path.patches) : 0;
  for (const Patch& patch : std::span(path.patches).subspan(first)) {
    if (const auto time = time_of(patch, where)) {
      const Conic& conic = patch.orbit.conic;
      return std::vector{level_off(conic, *time, length(conic.state_at(*time).position))};
    }
  }
  return Error{fmt::format("the trajectory reaches no {}", name_of(where))};
}

Planner::Plan Planner::change_apsis(Apsis which, double altitude) const {
  const Outset outset{*system_, orbit_, now_};
  const Body& body = outset.body();
  if (auto error = check_apsis_altitude(body, altitude)) return *error;
  const double radius = body.radius + altitude;
  const bool low = which == Apsis::periapsis;
  const Apsis opposite = low ? Apsis::apoapsis : Apsis::periapsis;

  if (low && falls_toward_air(outset)) {
    if (const auto node = aim_at_periapsis(outset, radius)) return std::vector{*node};
  }
  if (const auto time = time_of(outset.patch(1), opposite)) {
    const double fixed = length(orbit_.conic.state_at(*time).position);
    if (low ? radius > fixed * (1 + 1e-9) : radius < fixed * (1 - 1e-9)) {
      return Error{fmt::format("that would put the {} past the {}, which is at {}", name_of(which),
                               name_of(opposite), format_length(fixed - body.radius))};
    }
    return std::vector{level_off(orbit_.conic, *time, radius)};
  }
  const auto node =
      low ? aim_at_periapsis(outset, radius) : set_apoapsis_now(orbit_.conic, now_, radius);
  if (!node) return Error{fmt::format("no single burn from here gives that {}", name_of(which))};
  return std::vector{*node};
}

Planner::Plan Planner::match_planes(const Orbit& target) const {
  if (target.body != orbit_.body) return Error{"the target goes round another body"};
  const Vec3 pole = target.conic.normal();
  if (length(pole - orbit_.conic.normal()) < 2e-12) return std::vector<Node>{};
  const Patch patch = Outset{*system_, orbit_, now_}.patch(1);
  std::vector<Node> choices;
  // In the same plane but going the other way, every point is a crossing and the slowest is best.
  const bool opposed = length(pole + orbit_.conic.normal()) < 2e-12;
  for (const auto time : {opposed ? patch.apoapsis_time() : patch.ascending_node_time(pole),
                          opposed ? now_ : patch.descending_node_time(pole)}) {
    if (!time) continue;
    const State state = orbit_.conic.state_at(*time);
    const Vec3 up = normalized(state.position);
    const Vec3 velocity = up * dot(state.velocity, up) +
                          normalized(cross(pole, up)) * length(cross(up, state.velocity));
    choices.push_back(Node::from_change(*time, state, velocity - state.velocity));
  }
  if (choices.empty()) return Error{"the orbit ends before it crosses the target's plane"};
  std::ranges::stable_sort(choices, {}, &Node::time);
  const bool wait = choices.back().delta_v() < 0.999 * choices.front().delta_v();
  return std::vector{wait ? choices.back() : choices.front()};
}

}  // namespace periapse
