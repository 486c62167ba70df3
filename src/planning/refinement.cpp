#include "planning/refinement.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "planning/aiming.hpp"
#include "planning/norm_sum.hpp"

namespace periapse::routing {
namespace {

// In m/s, for a radian of the arrival's plane, and for a dip below the floor by all of its radius.
constexpr double preferred_plane_price = 5;
constexpr double floor_price = 3e4;

/// Gives the next variable's offset from the course that is being varied, given its scale and the
/// least and most that the offset may be.
using NextOffset = std::function<double(double scale, double low, double high)>;

/// The one list of a course's variables. Each has a scale over which the cost is far from linear.
class Variation {
 public:
  Variation(const RouteQuery& query, const Trace& base, NextOffset next)
      : query_(query), base_(base), next_(std::move(next)) {}

  [[nodiscard]] Course of(Course course) const {
    if (course.trim) vary_burn(*course.trim);
    if (course.departure) vary_departure(*course.departure);
    for (std::size_t i = 0; i < course.legs.size(); ++i) {
      Leg& leg = course.legs[i];
      const double span = base_.coasts[i].end - base_.coasts[i].start;
      leg.first_burn = leg.first_burn + free(span / 5);
      leg.second_burn = leg.second_burn + free(span / 5);
      vary_approach(leg, span);
      if (i + 1 < course.legs.size()) vary_flyby(leg.passage, base_.passes[i].speed);
    }
    if (!query_.goal.inclination) course.legs.back().passage.clock += free(1);
    return course;
  }

 private:
  [[nodiscard]] double free(double scale) const { return next_(scale, -infinity, infinity); }

  void vary_burn(Node& node) const {
    const double scale = length(query_.outset.orbit.conic.state_at(node.time).velocity) / 8;
    for (double* part : {&node.prograde, &node.normal, &node.radial}) *part += free(scale);
  }

  void vary_departure(Node& node) const {
    const State state = query_.outset.orbit.conic.state_at(node.time);
    const double radian = length(state.position) / length(state.velocity);
    const double lead = query_.timer ? query_.timer(node.delta_v() / 2) : 0;
    const double soonest = query_.outset.now + lead - node.time;
    vary_burn(node);
    node.time = node.time +
                next_(radian, std::max(soonest, -2 * radian), std::max(soonest, 0.0) + 2 * radian);
  }

  /// The direction and the speed vary apart, since a descent is far more sensitive to its speed.
  void vary_approach(Leg& leg, double span) const {
    Passage& passage = leg.passage;
    const Body& body = query_.outset.system[passage.body];
    const double scale = passage.is_descent ? span : std::min(span, body.orbit.period() / pi);
    if (!leg.is_timed) passage.time = passage.time + free(scale / 2);
    const double speed = length(passage.velocity);
    const Vec3 axis = passage.velocity / speed;
    const Vec3 side = any_perpendicular(axis);
    Vec3 turned = axis + side * free(0.5);
    turned += cross(axis, side) * free(0.5);
    passage.velocity = normalized(turned) * (speed * elementary::exp(free(0.5)));
  }

  void vary_flyby(Passage& passage, double speed) const {
    const Body& body = query_.outset.system[passage.body];
    const double lowest = lowest_flyby(query_.outset.system, body);
    const double highest = std::max(lowest, 0.7 * body.soi_radius);
    passage.periapsis *= elementary::exp(next_(1, elementary::log(lowest / passage.periapsis),
                                               elementary::log(highest / passage.periapsis)));
    passage.clock += free(1);
    passage.boost += free(speed / 8);
  }

  const RouteQuery& query_;
  const Trace& base_;
  NextOffset next_;
};

/// The share of its floor by which an arc dips below that; from -1. A departure from a low orbit
/// may skim the air, but a correction must not spend the room that a flyby keeps.
double dip_of(const System& system, const Arc& arc, bool is_under_way) {
  constexpr double room = 1000;  // m
  const Conic& conic = arc.orbit.conic;
  const Body& body = system[arc.orbit.body];
  const double floor = std::max(clear_radius(system, body) + room,
                                is_under_way ? lowest_flyby(system, body) - room : 0);
  if (conic.periapsis() > 2 * floor) return -1;
  const double first = length(conic.state_at(arc.start).position);
  const double lowest = conic.next_passage(0, arc.start) < arc.end
                            ? conic.periapsis()
                            : std::min(first, length(conic.state_at(arc.end).position));
  return std::max(-1.0, (std::min(floor, first - 100) - lowest) / floor);
}

/// `prices` has a factor for each burn.
NormSum::Terms terms_of(const RouteQuery& query, const Course& course, const Trace& traced,
                        const std::vector<double>& prices) {
  NormSum::Terms terms;
  terms.reserve(traced.burns.size() + traced.arcs.size() + 1);
  for (std::size_t i = 0; i < prices.size(); ++i)
    terms.push_back({components_of(traced.burns[i]) * prices[i]});
  for (const Arc& arc : std::span(traced.arcs).first(traced.arcs.size() - 1))
    terms.push_back(
        {{floor_price * dip_of(query.outset.system, arc, course.trim.has_value()), 0, 0}, true});
  terms.push_back({{traced.capture * query.capture_share(), 0, 0}});
  if (!query.goal.inclination) {
    const double with_spin = query.target().rotation_period < 0 ? pi : 0;
    const double turn = std::remainder(course.legs.back().passage.clock - with_spin, 2 * pi);
    terms.push_back({{preferred_plane_price * turn, 0, 0}});
  }
  return terms;
}

/// A burn on the way costs a little more than the first. When `is_pruning`, a small one costs up to
/// twice as much again, which gathers them into few: the reweighting of Candès, Wakin and Boyd,
/// "Enhancing sparsity by reweighted l1 minimization" (2008).
std::vector<double> prices_of(const RouteQuery& query, const Trace& traced, bool is_pruning) {
  constexpr double small_burn = 4;  // m/s
  std::vector<double> prices;
  for (const Node& burn : traced.burns) {
    const double later = query.goal.has_mid_course_burns ? 1.02 : 40;
    const double pruning = is_pruning ? 1 + small_burn / (small_burn + burn.delta_v()) : 1;
    prices.push_back(prices.empty() ? pruning : later * pruning);
  }
  return prices;
}

PricedCourse priced(const RouteQuery& query, Course course) {
  auto traced = trace(query, course);
  if (!traced) return {std::move(course)};
  const double cost = total_of(terms_of(query, course, *traced, prices_of(query, *traced, false)));
  if (!(cost < infinity)) return {std::move(course)};
  return {std::move(course), std::move(*traced), cost};
}

/// Moves a leg's two burns to the cheapest of a grid of times. That finds the place for a change of
/// plane, and shuns half a turn between them, where Lambert's problem is singular.
void place_burns(Leg& leg, const Coast& coast) {
  double least = infinity;
  const auto consider = [&](Time first, Time second) {
    const auto bridge = coast.bridge(first, second);
    const double cost = bridge ? bridge->first.delta_v() + bridge->second.delta_v() : infinity;
    if (!bridge || !(cost < least)) return;
    least = cost;
    leg.first_burn = bridge->first.time;
    leg.second_burn = bridge->second.time;
  };
  consider(leg.first_burn, leg.second_burn);
  for (const double share : {0.05, 0.1, 0.15, 0.22, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8}) {
    const Time first = coast.start + share * (coast.end - coast.start);
    for (const double rest : {0.15, 0.4, 0.8}) consider(first, first + rest * (coast.end - first));
  }
}

Task<PricedCourse> improve(const RouteQuery& query, PricedCourse start, bool is_pruning) {
  Course& course = start.course;
  if (query.goal.inclination) {
    Passage& arrival = course.legs.back().passage;
    arrival.clock = arrival.clock_for(*query.goal.inclination);
  }
  for (std::size_t i = 0; !is_pruning && i < course.legs.size(); ++i)
    place_burns(course.legs[i], start.trace.coasts[i]);
  const auto legs = static_cast<double>(course.legs.size());
  co_await Work(50 * legs);

  NormSum problem{{}, {}, 8 * legs + (query.timer && course.departure ? 14 : 0)};
  const auto note_range = [&](double scale, double low, double high) {
    problem.ranges.push_back({low / scale, high / scale});
    return 0.0;
  };
  static_cast<void>(Variation(query, start.trace, note_range).of(course));
  const auto course_at = [&](std::span<const double> variables) {
    auto next = variables.begin();
    const auto take = [&](double scale, double /*low*/, double /*high*/) {
      return *next++ * scale;
    };
    return Variation(query, start.trace, take).of(course);
  };
  const std::vector<double> prices = prices_of(query, start.trace, is_pruning);
  problem.terms = [&](std::span<const double> variables) -> std::optional<NormSum::Terms> {
    const Course trial = course_at(variables);
    const auto traced = trace(query, trial);
    return traced ? std::optional(terms_of(query, trial, *traced, prices)) : std::nullopt;
  };
  const std::vector<double> best = co_await minimise(problem, is_pruning ? 12 : 25);
  co_return priced(query, course_at(best));
}

}  // namespace

Task<PricedCourse> refine(const RouteQuery& query, Course course) {
  constexpr int most_rounds = 4;
  PricedCourse best = priced(query, std::move(course));
  // Each round starts with the burns placed afresh, and with new scales.
  for (int round = 0; round < most_rounds && best.cost < infinity; ++round) {
    const double before = best.cost;
    best = co_await improve(query, best, false);
    if (std::abs(before - best.cost) < 0.5 + before / 200) break;
  }
  if (best.cost < infinity) best = co_await improve(query, best, true);
  co_return best;
}

double lowest_flyby(const System& system, const Body& body) {
  return clear_radius(system, body) + body.radius / 40;
}

}  // namespace periapse::routing
