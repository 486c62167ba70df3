#include "planning/aiming.hpp"

#include <algorithm>

#include "celestial/influence.hpp"
#include "core/solve.hpp"
#include "rails/prediction.hpp"

namespace periapse {
namespace {

// A burn as the solver sees it: prograde, normal and radial, in m/s.
Node node_of(Time time, Vec3 burn) { return {time, burn.x, burn.y, burn.z}; }
Vec3 burn_of(const Node& node) { return {node.prograde, node.normal, node.radial}; }

/// The first patch about `target` after `node`. The way to the node is not searched again.
std::optional<Patch> arrival_patch(const Outset& outset, const Node& node, BodyId target,
                                   Time deadline) {
  const auto orbit = orbit_after(outset.system, outset.orbit, node);
  if (!orbit) return std::nullopt;
  const Trajectory path =
      predict(outset.system, *orbit, node.time, {.until = deadline, .patches = 4});
  const auto found =
      std::ranges::find(path.patches, target, [](const Patch& patch) { return patch.orbit.body; });
  return found == path.patches.end() ? std::nullopt : std::optional(*found);
}

/// How far the aim point is from the right one, in m. Angular momentum, unlike the periapsis, is
/// smooth as the path sweeps across the centre; about `pole` it has a sign too.
double aiming_error(const Patch& patch, double radius, std::optional<Vec3> pole) {
  const Conic& conic = patch.orbit.conic;
  const State state = conic.state_at(patch.start);
  const Vec3 momentum = cross(state.position, state.velocity);
  const double wanted =
      radius * std::sqrt(std::max(0.0, conic.mu() * (2 / radius - 1 / conic.semi_major_axis())));
  const double actual =
      pole ? dot(momentum, normalized(cross(state.velocity, cross(*pole, state.velocity))))
           : length(momentum);
  return (actual - wanted) / length(state.velocity);
}

bool reaches_periapsis(const Outset& outset, const Node& node, const Patch& arrival) {
  const Outset there{outset.system, arrival.orbit, arrival.start};
  const Patch patch = there.patch(1);
  const Patch before = predict(outset.system, outset.orbit, outset.now, {node.time, 1}).patches[0];
  return before.ending == PatchEnd::horizon &&
         (patch.periapsis_time() || patch.ending == PatchEnd::impact);
}

/// The velocity at `position` of the hyperbola that leaves along `excess`, going the way of `pole`.
/// Battin, An Introduction to the Mathematics and Methods of Astrodynamics, section 6.8.
Vec3 escape_velocity(double mu, Vec3 position, Vec3 excess, Vec3 pole) {
  const Vec3 up = normalized(position);
  const Vec3 away = normalized(excess);
  const double half = length(excess) / 2;
  const double way = dot(cross(up, away), pole) < 0 ? -1 : 1;
  const double bend =
      way * std::sqrt(mu / (length(position) * std::max(1 + dot(up, away), 1e-12)) + half * half);
  return away * (bend + half) + up * (bend - half);
}

/// The cheapest time and burn onto a hyperbola with this excess velocity.
std::optional<Node> cheapest_escape(const Outset& outset, Time from, Vec3 excess) {
  const Body& body = outset.body();
  const Conic& parking = outset.orbit.conic;
  const auto node_at = [&](double wait) {
    const State state = parking.state_at(from + wait);
    const Vec3 velocity = escape_velocity(body.mu, state.position, excess, parking.normal());
    return Node::from_change(from + wait, state, velocity - state.velocity);
  };
  const auto cost = [&](double wait) {
    const Node node = node_at(wait);
    const auto orbit = orbit_after(outset.system, outset.orbit, node);
    const bool dips = !orbit || (orbit->conic.time_since_periapsis(node.time) < 0 &&
                                 orbit->conic.periapsis() < body.top_of_air());
    return dips ? infinity : node.delta_v();
  };
  constexpr int samples = 360;
  const Patch patch = Outset{outset.system, outset.orbit, from}.patch(1);
  const double best = scan_for_minimum(cost, (patch.end - from) / samples, samples, 1e-3);
  return cost(best) < infinity ? std::optional(node_at(best)) : std::nullopt;
}

struct Exit {
  Time time;
  State state;  // relative to the parent
};

/// In closed form, ignoring moons; the caller's prediction finds out whether one is in the way.
std::optional<Exit> exit_after(const Outset& outset, const Node& node) {
  const Body& body = outset.body();
  const auto orbit = orbit_after(outset.system, outset.orbit, node);
  if (!orbit || orbit->conic.apoapsis() <= exit_radius(body)) return std::nullopt;
  const Time time =
      orbit->conic.next_passage(orbit->conic.time_to_radius(exit_radius(body)), node.time);
  if (time == Time::never()) return std::nullopt;
  return Exit{time, orbit->conic.state_at(time) + body.orbit.state_at(time)};
}

}  // namespace

std::optional<Node> aim_at_periapsis(const Outset& outset, const Node& node, BodyId target,
                                     double radius, Time deadline) {
  const auto residual = [&](std::optional<Vec3> pole) {
    return [&, pole](Vec3 burn) -> std::optional<Vec3> {
      const auto patch = arrival_patch(outset, node_of(node.time, burn), target, deadline);
      return patch ? std::optional(Vec3{aiming_error(*patch, radius, pole), 0, 0}) : std::nullopt;
    };
  };
  // First to the right side of the target, if it is a new one; then to the right distance.
  const Vec3 spin{0, 0, outset.system[target].rotation_period < 0 ? -1.0 : 1.0};
  Vec3 burn = burn_of(node);
  if (target != outset.orbit.body)
    burn = find_zero(residual(spin), burn, 1e-5, radius / 100).value_or(burn);
  const auto exact = find_zero(residual(std::nullopt), burn, 1e-5, 0.05 + 1e-9 * radius);
  if (!exact) return std::nullopt;
  const Node aimed = node_of(node.time, *exact);
  const auto arrival = arrival_patch(outset, aimed, target, deadline);
  const bool good = arrival &&
                    std::abs(arrival->orbit.conic.periapsis() - radius) < 1 + 1e-8 * radius &&
                    reaches_periapsis(outset, aimed, *arrival);
  return good ? std::optional(aimed) : std::nullopt;
}

std::optional<Node> aim_at_exit(const Outset& outset, Time from, const ExitGoal& goal) {
  const Body& body = outset.body();
  const auto miss = [&](const Node& node) -> std::optional<Vec3> {
    const auto exit = exit_after(outset, node);
    const auto wanted = exit ? goal(exit->state.position, exit->time) : std::nullopt;
    return exit && wanted ? std::optional(exit->state.velocity - *wanted) : std::nullopt;
  };
  // A hyperbola has not finished turning at the edge of the sphere, and the place of the exit moves
  // the goal, so each round corrects the aim by what the last one missed.
  const auto first = goal(body.orbit.state_at(from).position, from);
  if (!first) return std::nullopt;
  Vec3 aim = *first - body.orbit.state_at(from).velocity;
  std::optional<Node> node;
  for (int round = 0; round < 8; ++round) {
    const double climb = 2 * body.mu / body.soi_radius;
    const double excess = std::sqrt(std::max(dot(aim, aim) - climb, climb / 100));
    node = cheapest_escape(outset, from, normalized(aim) * excess);
    const auto error = node ? miss(*node) : std::nullopt;
    if (!error) return std::nullopt;
    if (length(*error) < 1e-3 * length(aim)) break;
    aim -= *error;
  }
  const Node rough = node.value_or(Node{});
  const auto burn = find_zero([&](Vec3 trial) { return miss(node_of(rough.time, trial)); },
                              burn_of(rough), 1e-4, 1e-5);
  return burn ? node_of(rough.time, *burn) : rough;
}

}  // namespace periapse
