// A course as manoeuvre nodes that hold in the patched prediction.
//
// Each flyby magnifies an error some ten thousand times, so no list of nodes that was solved as a
// whole could hold. Each leg is aimed afresh from where the prediction has really got to.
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

class NodeWriter {
 public:
  NodeWriter(const RouteQuery& query, const PricedCourse& course)
      : system_(query.outset.system),
        course_(course),
        orbit_(query.outset.orbit),
        now_(query.outset.now) {}

  std::optional<RoutePlan> write() {
    RoutePlan plan{orbit_, {}, {}, {}};
    for (std::size_t leg = 0; leg < course_.course.legs.size(); ++leg) {
      if (!add_leg(leg, plan)) return std::nullopt;
    }
    plan.arrival = plan.assists.back();
    plan.assists.pop_back();
    const Body& target = system_[plan.arrival.body];
    plan.delta_v_arrival =
        plan.arrival.speed - std::sqrt(target.mu / (target.radius + plan.arrival.altitude));
    return plan;
  }

 private:
  /// The burns of a leg that matter. If there is none, the first is kept to aim with.
  [[nodiscard]] std::vector<Node> burns_on(std::size_t leg) const {
    constexpr double least_burn = 0.05;  // m/s
    const Time end = course_.trace.coasts[leg].end;
    const Time start = leg == 0 ? now_ : course_.trace.passes[leg - 1].time;
    const double room = system_[course_.trace.passes[leg].body].soi_radius / 20;
    std::vector<Node> burns;
    std::optional<Node> spare;
    for (Node burn : course_.trace.burns) {
      if (burn.time < start || burn.time > end) continue;
      if (!spare && (leg == 0 || burn.time > start)) spare = burn;
      burn.time = std::max(burn.time, now_);
      if (burn.delta_v() > std::min(least_burn, room / (end - burn.time))) burns.push_back(burn);
    }
    if (burns.empty() && spare) burns.push_back(*spare);
    return burns;
  }

  /// The patch of a leg's passage, after `node`.
  [[nodiscard]] std::optional<Patch> passage_after(const Node& node, std::size_t leg) const {
    const RoutePlan::Pass& pass = course_.trace.passes[leg];
    const auto orbit = orbit_after(system_, orbit_, node);
    if (!orbit) return std::nullopt;
    const Time end = course_.trace.coasts[leg].end;
    const Time until = pass.time - 0.2 * (pass.time - course_.course.legs[leg].passage.time);
    const bool is_descent = course_.course.legs[leg].passage.is_descent;
    const Trajectory path = predict(system_, *orbit, node.time,
                                    {is_descent ? end - 0.1 * (end - node.time) : until, 8});
    const Patch& last = path.patches.back();
    return last.orbit.body == pass.body ? std::optional(last) : std::nullopt;
  }

  /// A flyby is aimed at its point of the B-plane, and the arrival only at its periapsis.
  [[nodiscard]] std::optional<Node> aimed(const Node& node, std::size_t leg) const {
    const Passage& passage = course_.course.legs[leg].passage;
    const bool is_last = leg + 1 == course_.course.legs.size();
    const auto miss = [&](Vec3 burn) -> std::optional<Vec3> {
      const auto patch = passage_after(node_of(node.time, burn), leg);
      if (!patch) return std::nullopt;
      return aiming_error(patch->orbit.conic, patch->start, passage.periapsis,
                          is_last ? std::nullopt : std::optional(passage.pole()));
    };
    const auto burn = find_zero(miss, components_of(node), 1e-5, 0.05 + 1e-9 * passage.periapsis);
    return burn ? std::optional(node_of(node.time, *burn)) : std::nullopt;
  }

  bool add_leg(std::size_t leg, RoutePlan& plan) {
    std::vector<Node> burns = burns_on(leg);
    if (burns.empty()) return false;
    const Time last = burns.back().time;
    const Trajectory path =
        predict(system_, orbit_, now_, {last}, std::span(burns).first(burns.size() - 1));
    orbit_ = path.patches.back().orbit;
    const auto node = path.patches.back().end == last ? aimed(burns.back(), leg) : std::nullopt;
    const auto patch = node ? passage_after(*node, leg) : std::nullopt;
    if (!node || !patch) return false;
    burns.back() = *node;
    plan.nodes.insert(plan.nodes.end(), burns.begin(), burns.end());

    orbit_ = patch->orbit;
    now_ = patch->start;
    const Conic& conic = orbit_.conic;
    const Time lowest = conic.next_passage(0, now_);
    if (lowest == Time::never()) return false;
    plan.assists.push_back({orbit_.body, lowest, conic.periapsis() - system_[orbit_.body].radius,
                            length(conic.state_at(lowest).velocity)});
    return true;
  }

  const System& system_;
  const PricedCourse& course_;
  Orbit orbit_;  // where the prediction has got to
  Time now_;
};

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
  if (auto plan = routing::NodeWriter(query, *course).write()) return std::move(*plan);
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
