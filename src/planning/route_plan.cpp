// A course as manoeuvre nodes that hold in the patched prediction.
//
// Each flyby magnifies an error some ten thousand times, so no list of nodes that was solved as a
// whole could hold. Each leg is aimed in the prediction, and the rest is solved again from there.
#include <fmt/format.h>

#include <algorithm>

#include "core/solve.hpp"
#include "planning/aiming.hpp"
#include "planning/routing.hpp"
#include "planning/survey.hpp"
#include "rails/prediction.hpp"

namespace periapse {
namespace routing {
namespace {

/// Turns the first leg of a course into nodes.
class LegWriter {
 public:
  LegWriter(const Outset& outset, const PricedCourse& course)
      : system_(outset.system),
        orbit_(outset.orbit),
        now_(outset.now),
        trace_(course.trace),
        passage_(course.course.legs[0].passage),
        end_(trace_.coasts[0].end),
        is_last_(course.course.legs.size() == 1) {}

  /// Returns the patch of the leg's passage. Burns below `least_burn` m/s are left out.
  std::optional<Patch> add_to(std::vector<Node>& nodes, double least_burn) {
    std::vector<Node> burns = burns_from(least_burn);
    const Time last = burns.back().time;
    const Trajectory path =
        predict(system_, orbit_, now_, {last}, std::span(burns).first(burns.size() - 1));
    if (path.patches.back().end != last) return std::nullopt;
    orbit_ = path.patches.back().orbit;
    // A flyby needs its point of the B-plane, but an arrival may do with any side.
    std::optional<Node> node = is_last_ ? aimed(burns.back(), std::nullopt) : std::nullopt;
    if (!node) node = aimed(burns.back(), passage_.pole());
    if (!node) return std::nullopt;
    burns.back() = *node;
    nodes.insert(nodes.end(), burns.begin(), burns.end());
    return passage_after(*node);
  }

 private:
  /// If all are smaller, the largest is kept to aim with.
  [[nodiscard]] std::vector<Node> burns_from(double least_burn) const {
    std::vector<Node> burns;
    Node largest = trace_.burns[0];
    for (const Node& burn : trace_.burns) {
      if (burn.time > end_) break;
      if (burn.delta_v() > largest.delta_v()) largest = burn;
      if (burn.delta_v() > least_burn) burns.push_back(burn);
    }
    if (burns.empty()) burns.push_back(largest);
    burns[0].time = std::max(burns[0].time, now_);
    return burns;
  }

  [[nodiscard]] std::optional<Patch> passage_after(const Node& node) const {
    const auto orbit = orbit_after(system_, orbit_, node);
    if (!orbit) return std::nullopt;
    const Time start = passage_.is_descent ? trace_.coasts[0].start : passage_.time;
    const Time until = std::max(node.time, start + (trace_.passes[0].time - start) / 2);
    const Patch last = predict(system_, *orbit, node.time, {until, 8}).patches.back();
    return last.orbit.body == passage_.body ? std::optional(last) : std::nullopt;
  }

  [[nodiscard]] std::optional<Node> aimed(const Node& node, std::optional<Vec3> pole) const {
    const auto miss = [&](Vec3 burn) -> std::optional<Vec3> {
      const auto patch = passage_after(node_of(node.time, burn));
      if (!patch) return std::nullopt;
      return aiming_error(patch->orbit.conic, patch->start, passage_.periapsis, pole);
    };
    const auto burn = find_zero(miss, components_of(node), 1e-5, 0.05 + 1e-9 * passage_.periapsis);
    return burn ? std::optional(node_of(node.time, *burn)) : std::nullopt;
  }

  const System& system_;
  Orbit orbit_;  // before the burn that is aimed
  Time now_;
  const Trace& trace_;
  const Passage& passage_;
  Time end_;  // of the leg's coast
  bool is_last_;
};

/// With as few nodes as will do: without a tiny burn, it may miss a small sphere altogether.
std::optional<Patch> add_leg(const Outset& outset, const PricedCourse& course,
                             std::vector<Node>& nodes) {
  for (const double least_burn : {0.05, 1e-3, 0.0}) {
    if (auto patch = LegWriter(outset, course).add_to(nodes, least_burn)) return patch;
  }
  return std::nullopt;
}

/// The periapsis of `path` that lies at about `time`.
RoutePlan::Pass pass_near(const System& system, const Trajectory& path, Time time) {
  const Orbit& orbit = path.patch_at(time).orbit;
  const Time lowest = time - orbit.conic.time_since_periapsis(time);
  return {orbit.body, lowest, orbit.conic.periapsis() - system[orbit.body].radius,
          length(orbit.conic.state_at(lowest).velocity)};
}

std::optional<RoutePlan> plan_of(const RouteQuery& query, std::optional<PricedCourse> course) {
  const Outset& start = query.outset;
  RouteQuery rest = query;
  std::vector<Node> nodes;
  std::vector<Time> periapses;
  while (true) {
    const auto patch = course ? add_leg(rest.outset, *course, nodes) : std::nullopt;
    if (!course || !patch) return std::nullopt;
    periapses.push_back(patch->orbit.conic.next_passage(0, patch->start));
    if (periapses.back() == Time::never()) return std::nullopt;
    if (course->course.legs.size() == 1) break;
    rest.outset.orbit = patch->orbit;
    rest.outset.now = patch->start + 1;
    course = correct_course(rest, from_flyby(course->course, rest.outset)).finish();
  }
  const Trajectory path = predict(start.system, start.orbit, start.now, {periapses.back()}, nodes);
  RoutePlan plan{start.orbit, nodes, {}, pass_near(start.system, path, periapses.back())};
  periapses.pop_back();
  for (const Time time : periapses) plan.assists.push_back(pass_near(start.system, path, time));
  const Body& target = query.target();
  plan.delta_v_arrival =
      plan.arrival.speed - std::sqrt(target.mu / (target.radius + plan.arrival.altitude));
  return plan.arrival.body == target.id ? std::optional(plan) : std::nullopt;
}

}  // namespace
}  // namespace routing

Result<RoutePlan> Planner::route(const RouteGoal& goal) const {
  if (auto error = routing::check_route(*system_, orbit_.body, goal)) return *error;
  if (goal.target == orbit_.body && goal.via.empty())
    return Error{"the vessel is already at " + (*system_)[goal.target].name};
  const routing::RouteQuery query{{*system_, orbit_, now_}, goal};
  const auto later = routing::patch_to_plan_from(query);
  if (later) {
    Result<RoutePlan> plan = Planner(*system_, later->orbit, later->start + 1).route(goal);
    if (plan) plan->start = orbit_;
    return plan;
  }
  const auto course = routing::plan_course(query).finish();
  if (!course) return course.error();
  if (!goal.has_mid_course_burns && goal.via.empty()) {
    // What is left of the other burns can mostly be made up by the aim of the first.
    routing::PricedCourse ballistic = *course;
    ballistic.trace.burns.resize(1);
    if (auto plan = routing::plan_of(query, ballistic)) return std::move(*plan);
  }
  if (auto plan = routing::plan_of(query, *course)) return std::move(*plan);
  return Error{fmt::format("found no way to {} that nothing lies across", query.target().name)};
}

Planner::Plan Planner::transfer(BodyId target, double periapsis_altitude) const {
  if (!system_->contains(target)) return Error{"there is no such body"};
  const Body& here = (*system_)[orbit_.body];
  const Body& there = (*system_)[target];
  if (target == here.id) return change_apsis(Apsis::periapsis, periapsis_altitude);
  if (target != here.parent && there.parent != here.id && there.parent != here.parent) {
    return Error{
        fmt::format("one transfer cannot lead from {} to {}; plan a route, or each leg by itself",
                    here.name, there.name)};
  }
  const auto plan = route(
      {.target = target, .periapsis_altitude = periapsis_altitude, .has_mid_course_burns = false});
  if (!plan) return plan.error();
  return plan->nodes;
}

Planner::Plan Planner::return_to_parent(double periapsis_altitude) const {
  const Body& moon = (*system_)[orbit_.body];
  if (!moon.parent) return Error{moon.name + " goes round nothing"};
  return transfer(moon.parent, periapsis_altitude);
}

}  // namespace periapse
