// Plans that go somewhere else. Each takes a two-body guess and aims it in the patched prediction;
// if a moon is in the way, it tries a later departure.
#include <fmt/format.h>

#include <algorithm>

#include "celestial/ground/relief.hpp"
#include "planning/aiming.hpp"
#include "planning/route.hpp"

namespace periapse {
namespace {

constexpr int attempts = 16;

using Nodes = std::optional<std::vector<Node>>;

Nodes only(const std::optional<Node>& node) {
  return node ? Nodes(std::vector{*node}) : std::nullopt;
}

/// A schedule like `best`, but later by more in each round.
Schedule postponed(const Route& route, Schedule best, int round) {
  const auto [wait, flight] = best;
  const double delay = 0.001 * round * round * flight;
  if (route.from.body != nullptr) return {wait + delay, flight + delay};
  if (route.from.track.period() > flight) return {wait, flight + 4 * delay};
  return route.polish({wait + round * round * route.synodic_period(), flight});
}

/// Tries the best schedules, then postponed ones, until one costs about what the two-body guess
/// promised. Failing that, returns the cheapest that worked at all.
Nodes cheapest_that_works(const Route& route, const std::vector<Schedule>& best,
                          const std::function<Nodes(const RouteSolution&)>& attempt) {
  Nodes cheapest;
  double least = infinity;
  for (std::size_t i = 0; !best.empty() && i < best.size() + attempts; ++i) {
    const auto solution = route.solve(
        i < best.size() ? best[i]
                        : postponed(route, best[0], static_cast<int>(i - best.size()) + 1));
    const Nodes nodes = solution ? attempt(*solution) : std::nullopt;
    if (!solution || !nodes) continue;
    const double cost = nodes->front().delta_v() + solution->transfer.delta_v_arrival;
    if (cost < least) cheapest = nodes;
    least = std::min(least, cost);
    if (least < 1.03 * route.cost(best[0])) break;
  }
  return cheapest;
}

/// A route that starts with the vessel itself, and so must leave before its patch ends.
Route route_from_vessel(const Outset& outset, const Terminal& to) {
  Route route{outset.body(), {outset.orbit.conic}, to, outset.now};
  const Patch patch =
      outset.patch(std::min(100.0, 1 + to.track.period() / outset.orbit.conic.period()));
  if (patch.ending != PatchEnd::horizon) route.latest_departure = 0.9 * (patch.end - outset.now);
  return route;
}

Node departure_node(const Outset& outset, const RouteSolution& solution) {
  const State before = outset.orbit.conic.state_at(solution.transfer.departure);
  return Node::from_change(solution.transfer.departure, before,
                           solution.arc.departure_velocity - before.velocity);
}

Time deadline_of(const Transfer& transfer) {
  return transfer.arrival + (transfer.arrival - transfer.departure);
}

Nodes to_moon(const Outset& outset, const Body& moon, double altitude) {
  const Route route = route_from_vessel(outset, Terminal::at_body(moon, std::max(altitude, 0.0)));
  // Out of the moon's plane it pays to wait, up to half its period, for a meeting at a crossing.
  const bool tilted = length(moon.orbit.normal() - outset.orbit.conic.normal()) > 1e-3;
  const std::vector<Schedule> best =
      route.search_soonest(route.synodic_period(), tilted ? moon.orbit.period() / 2 : 0);
  return cheapest_that_works(route, best, [&](const RouteSolution& solution) {
    return only(aim_at_periapsis(outset, departure_node(outset, solution), moon.id,
                                 moon.radius + altitude, deadline_of(solution.transfer)));
  });
}

Nodes to_sibling(const Outset& outset, const Body& target, double altitude) {
  const Body& home = outset.body();
  const Conic& parking = outset.orbit.conic;
  const Body& centre = outset.system[home.parent];
  Route route{centre,
              {home.orbit, &home, std::max(parking.periapsis(), home.radius), parking.normal()},
              Terminal::at_body(target, std::max(altitude, 0.0)),
              outset.now};
  const Patch stay =
      predict(outset.system, outset.orbit, outset.now, {outset.now + route.synodic_period(), 1})
          .patches[0];
  if (stay.ending != PatchEnd::horizon)
    route.latest_departure = std::max(0.0, (stay.end - outset.now) - parking.period());
  const std::vector<Schedule> best = route.search(route.synodic_period());
  return cheapest_that_works(route, best, [&](const RouteSolution& solution) {
    const Transfer& transfer = solution.transfer;
    const Vec3 destination = target.orbit.state_at(transfer.arrival).position;
    const auto onward = [&](Vec3 position, Time time) -> std::optional<Vec3> {
      const auto arcs = solve_lambert(
          {centre.mu, position, destination, transfer.arrival - time, home.orbit.normal()});
      return arcs.empty() ? std::nullopt : std::optional(arcs[0].departure_velocity);
    };
    const double lead = std::min(parking.period() / 2, transfer.departure - outset.now);
    const auto node = aim_at_exit(outset, std::max(outset.now, transfer.departure - lead), onward);
    return only(node ? aim_at_periapsis(outset, *node, target.id, target.radius + altitude,
                                        deadline_of(transfer))
                     : std::nullopt);
  });
}

/// A vessel that is on its way already needs only a nudge.
std::optional<Node> correction(const Outset& outset, const Body& target, double altitude) {
  const Trajectory path =
      predict(outset.system, outset.orbit, outset.now, {.patches = 3, .revolutions = 1});
  const auto arrival = std::ranges::find(path.patches, target.id,
                                         [](const Patch& patch) { return patch.orbit.body; });
  if (arrival == path.patches.end()) return std::nullopt;
  return aim_at_periapsis(outset, {outset.now}, target.id, target.radius + altitude,
                          arrival->start + (arrival->start - outset.now));
}

/// In m of altitude: over the air and the peaks with room for error, as far as both orbits are.
double clearance_between(const System& system, const Body& body, const Conic& one,
                         const Conic& other) {
  constexpr double room = 2000;
  const double floor = std::max(body.atmosphere.depth, system.reliefs()[body.id.index()].highest());
  const double lowest = std::min(one.periapsis(), other.periapsis()) - body.radius;
  return std::max(body.atmosphere.depth, std::min(floor + room, lowest - 1));
}

/// In s, up to 60 revolutions: orbits that are nearly alike are slow to line up.
double lapping_time(const Conic& one, const Conic& other) {
  if (!one.is_closed() || !other.is_closed()) return 0;
  return std::min(1 / std::abs(1 / one.period() - 1 / other.period()), 60 * one.period());
}

}  // namespace

Planner::Plan Planner::transfer(BodyId target, double periapsis_altitude) const {
  if (!system_->contains(target)) return Error{"there is no such body"};
  const Outset outset{*system_, orbit_, now_};
  const Body& here = outset.body();
  const Body& there = (*system_)[target];
  if (target == here.id) return change_apsis(Apsis::periapsis, periapsis_altitude);
  if (target == here.parent) return return_to_parent(periapsis_altitude);
  if (there.parent != here.id && there.parent != here.parent) {
    return Error{fmt::format("one transfer cannot lead from {} to {}; plan each leg by itself",
                             here.name, there.name)};
  }
  if (auto error = check_apsis_altitude(there, periapsis_altitude)) return *error;
  Nodes nodes = only(correction(outset, there, periapsis_altitude));
  if (!nodes)
    nodes = (there.parent == here.id ? to_moon : to_sibling)(outset, there, periapsis_altitude);
  if (!nodes) {
    const Patch stay = outset.patch(1000);
    const std::string cause = stay.ending == PatchEnd::horizon
                                  ? ""
                                  : " before this orbit ends, in " +
                                        format_duration(stay.end - now_, system_->calendar());
    return Error{fmt::format("found no way to a periapsis of {} at {}{}",
                             format_length(periapsis_altitude), there.name, cause)};
  }
  return *nodes;
}

Planner::Plan Planner::return_to_parent(double periapsis_altitude) const {
  const Outset outset{*system_, orbit_, now_};
  const Body& moon = outset.body();
  if (!moon.parent) return Error{moon.name + " goes round nothing"};
  const Body& parent = (*system_)[moon.parent];
  if (auto error = check_apsis_altitude(parent, periapsis_altitude)) return *error;
  const double radius = parent.radius + periapsis_altitude;

  // Leave against the moon's motion, with just the angular momentum for that periapsis.
  const auto downward = [&](Vec3 position, Time time) -> std::optional<Vec3> {
    const double here = length(position);
    if (radius >= here) return std::nullopt;
    const Vec3 carried = moon.orbit.state_at(time).velocity;
    const Vec3 level = normalized(cross(moon.orbit.normal(), position));
    const double climb = dot(carried, position) / here;
    const double square = (climb * climb + 2 * parent.mu * (1 / radius - 1 / here)) /
                          (here * here / (radius * radius) - 1);
    return level * std::sqrt(square) + position * (climb / here);
  };
  if (const auto node = correction(outset, parent, periapsis_altitude)) return std::vector{*node};
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Time from = now_ + attempt * moon.orbit.period() / attempts;
    const auto rough = aim_at_exit(outset, from, downward);
    const auto node = rough ? aim_at_periapsis(outset, *rough, parent.id, radius,
                                               rough->time + 2 * moon.orbit.period())
                            : std::nullopt;
    if (node) return std::vector{*node};
  }
  return Error{fmt::format("found no way from this orbit to that periapsis at {}", parent.name)};
}

Planner::Plan Planner::intercept(const Orbit& target) const {
  if (target.body != orbit_.body) return Error{"the target goes round another body"};
  const Outset outset{*system_, orbit_, now_};
  Route route = route_from_vessel(outset, {target.conic});
  route.most_revolutions = 5;
  route.clearance = clearance_between(*system_, outset.body(), orbit_.conic, target.conic);
  const std::vector<Schedule> best =
      route.search_soonest(route.synodic_period(), lapping_time(orbit_.conic, target.conic));
  const auto plan = cheapest_that_works(route, best, [&](const RouteSolution& solution) -> Nodes {
    const Node leave = departure_node(outset, solution);
    const Time meeting = solution.transfer.arrival;
    const Trajectory ours = predict(*system_, orbit_, now_, {meeting, 2}, {&leave, 1});
    const Trajectory theirs = predict(*system_, target, now_, {meeting, 1});
    if (ours.nodes.empty() || ours.patches.back().end != meeting ||
        theirs.patches[0].end != meeting) {
      return std::nullopt;
    }
    const State before = ours.patches.back().orbit.conic.state_at(meeting);
    const Vec3 change = target.conic.state_at(meeting).velocity - before.velocity;
    return std::vector{leave, Node::from_change(meeting, before, change)};
  });
  if (!plan) return Error{"found no way to meet the target before one of the two orbits ends"};
  return *plan;
}

}  // namespace periapse
