#include "planning/intercept.hpp"

#include <algorithm>

#include "planning/two_burn.hpp"

namespace periapse {
namespace routing {
namespace {

/// In m of altitude: over the air and the peaks with room for error, as far as both orbits are.
double clearance_between(const Outset& outset, const Conic& other) {
  constexpr double room = 2000;
  const Body& body = outset.body();
  const double floor = clear_radius(outset.system, body) - body.radius;
  const double lowest = std::min(outset.orbit.conic.periapsis(), other.periapsis()) - body.radius;
  return std::max(body.atmosphere.depth, std::min(floor + room, lowest - 1));
}

/// In s, up to 60 revolutions: orbits that are nearly alike are slow to line up.
double lapping_time(const Conic& one, const Conic& other) {
  if (!one.is_closed() || !other.is_closed()) return 0;
  return std::min(1 / std::abs(1 / one.period() - 1 / other.period()), 60 * one.period());
}

/// A schedule like `best`, but later by more in each round.
Task<Schedule> postponed(const TwoBurnSearch& search, Schedule best, double round) {
  if (search.from.track.period() > best[1])
    co_return Schedule{best[0], best[1] * (1 + 0.004 * round * round)};
  best[0] += round * round * search.synodic_period();
  co_return co_await search.polish(best);
}

/// The two burns of an arc; none if either orbit ends before the meeting.
std::vector<Node> burns_of(const Outset& outset, const Orbit& target, const TransferArc& arc) {
  const Time departure = arc.transfer.departure;
  const Time meeting = arc.transfer.arrival;
  const Node leave =
      Node::from_change(departure, outset.orbit.conic.state_at(departure), arc.leaving);
  const Trajectory ours =
      predict(outset.system, outset.orbit, outset.now, {meeting, 2}, {&leave, 1});
  const Trajectory theirs = predict(outset.system, target, outset.now, {meeting, 1});
  if (ours.nodes.empty() || ours.patches.back().end != meeting || theirs.patches[0].end != meeting)
    return {};
  const State before = ours.patches.back().orbit.conic.state_at(meeting);
  const Vec3 change = target.conic.state_at(meeting).velocity - before.velocity;
  return {leave, Node::from_change(meeting, before, change)};
}

/// Tries the best schedules, and if a moon is in their way, postponed ones, until one costs about
/// what the best promised. Failing that, returns the cheapest that worked at all.
Task<std::vector<Node>> cheapest_that_works(const Outset& outset, const Orbit& target,
                                            const TwoBurnSearch& search,
                                            std::vector<Schedule> schedules) {
  constexpr std::size_t postponements = 16;
  const std::size_t found = schedules.size();
  std::vector<Node> cheapest;
  double least = infinity;
  for (std::size_t i = 0; found > 0 && i < found + postponements; ++i) {
    if (i >= found) {
      const Schedule later =
          co_await postponed(search, schedules[0], static_cast<double>(i - found + 1));
      schedules.push_back(later);
    }
    const auto arc = search.solve(schedules[i]);
    if (!arc || arc->transfer.delta_v() >= least) continue;
    std::vector<Node> nodes = burns_of(outset, target, *arc);
    co_await Work(500);
    if (nodes.empty()) continue;
    cheapest = std::move(nodes);
    least = arc->transfer.delta_v();
    if (least < 1.03 * search.cost(schedules[0])) break;
  }
  co_return cheapest;
}

}  // namespace

Task<Planner::Plan> plan_intercept(Outset outset, Orbit target) {
  if (target.body != outset.orbit.body) co_return Error{"the target goes round another body"};
  const Conic& own = outset.orbit.conic;
  TwoBurnSearch search{outset.body(), {own}, {target.conic}, outset.now};
  search.most_revolutions = 5;
  search.clearance = clearance_between(outset, target.conic);
  const double span = search.synodic_period();
  const double most = lapping_time(own, target.conic);
  search.latest_departure = co_await outset.time_to_leave(std::max(span, most));
  const std::vector<Schedule> best = co_await search.search_soonest(span, most, 1.03);
  const std::vector<Node> nodes = co_await cheapest_that_works(outset, target, search, best);
  if (!nodes.empty()) co_return nodes;
  co_return Error{"found no way to meet the target before one of the two orbits ends"};
}

}  // namespace routing

Planner::Plan Planner::intercept(const Orbit& target) const {
  return routing::plan_intercept({*system_, orbit_, now_}, target).finish();
}

}  // namespace periapse
