#include "planning/routing.hpp"

#include <fmt/format.h>

#include <array>

#include "planning/detour.hpp"
#include "planning/survey.hpp"

namespace periapse::routing {
namespace {

/// A sketch takes each sphere for a point. Between moons that is a poor guess, and may lead to a
/// poor minimum; so a direct course that is dearer than its estimate is tried from other times too.
Task<PricedCourse> refine_with_restarts(const RouteQuery& query, const Candidate& candidate) {
  PricedCourse best = co_await refine(query, candidate.course);
  const std::optional<Node> departure = candidate.course.departure;
  if (!departure || candidate.course.legs.size() > 1) co_return best;
  const double flight = candidate.course.legs[0].passage.time - departure->time;
  const double period = query.outset.orbit.conic.period();
  // The delays of the departure and of the arrival, as shares of the flight.
  static constexpr std::array<std::array<double, 2>, 6> delays = {
      {{0.1, 0.1}, {-0.1, -0.1}, {0, -0.15}, {0, 0.15}, {0.25, 0.25}, {-0.25, -0.25}}};
  for (const std::array<double, 2> delay : delays) {
    if (best.cost < 1.02 * candidate.estimate) break;
    Course course = candidate.course;
    Node node = *departure;
    if (period < flight) node.time = node.time + std::round(delay[0] * flight / period) * period;
    if (node.time < query.outset.now) continue;
    course.departure = node;
    course.legs[0].passage.time = course.legs[0].passage.time + delay[1] * flight;
    PricedCourse other = co_await refine(query, course);
    if (other.cost < 0.995 * best.cost) best = std::move(other);
  }
  co_return best;
}

Task<std::optional<PricedCourse>> best_of(const RouteQuery& query,
                                          const std::vector<Candidate>& candidates) {
  const bool is_direct = query.goal.via.empty() && !query.goal.assists;
  std::optional<PricedCourse> best;
  double least = infinity;
  for (const Candidate& candidate : candidates) {
    const auto rank = [&](const PricedCourse& course) {
      const double duration = course.course.legs.back().passage.time - query.outset.now;
      return course.cost + candidate.time_price * duration;
    };
    const PricedCourse refined = co_await refine_with_restarts(query, candidate);
    if (!(rank(refined) < least)) continue;
    std::optional<PricedCourse> clear = co_await avoid_obstacles(query, refined);
    if (!clear || !(rank(*clear) < least)) continue;
    least = rank(*clear);
    const bool is_as_hoped = clear->cost < 1.03 * candidates[0].estimate;
    best = std::move(clear);
    if (is_direct && is_as_hoped) break;
  }
  co_return best;
}

Task<Error> no_way(const RouteQuery& query) {
  const Outset& outset = query.outset;
  std::string message =
      fmt::format("found no way to a periapsis of {} at {}",
                  format_length(query.goal.periapsis_altitude), query.target().name);
  if (!query.goal.via.empty()) message += " by those assists";
  const std::optional<Event> ending = co_await outset.ending_before(Time(Time::limit));
  if (ending) {
    message += " before this orbit ends, in " +
               format_duration(ending->time - outset.now, outset.system.calendar());
  }
  co_return Error{std::move(message)};
}

}  // namespace

Task<Result<PricedCourse>> plan_course(RouteQuery query) {
  const Outset& outset = query.outset;
  if (auto error = check_route(outset.system, outset.orbit.body, query.goal)) co_return *error;
  query.timer = {};
  if (const std::optional<Course> present = present_course(query)) {
    std::optional<PricedCourse> nudged = co_await correct_course(query, *present);
    if (nudged) co_return std::move(*nudged);
  }
  std::optional<PricedCourse> best;
  if (outset.orbit.body != query.goal.target || !query.goal.via.empty()) {
    const std::vector<Candidate> candidates = co_await survey(query);
    best = co_await best_of(query, candidates);
  }
  if (best) co_return std::move(*best);
  co_return co_await no_way(query);
}

/// A course with a moon in its way is better than none: it is corrected again after the meeting.
Task<std::optional<PricedCourse>> correct_course(RouteQuery query, Course course) {
  PricedCourse refined = co_await refine(query, course);
  if (!(refined.cost < infinity)) co_return std::nullopt;
  std::optional<PricedCourse> clear = co_await avoid_obstacles(query, refined);
  co_return std::move(clear).value_or(std::move(refined));
}

std::optional<Patch> patch_to_plan_from(const RouteQuery& query) {
  const Outset& outset = query.outset;
  const BodyId first = query.goal.via.empty() ? query.goal.target : query.goal.via[0];
  const Trajectory path =
      predict(outset.system, outset.orbit, outset.now, {.patches = 2, .revolutions = 1});
  const bool stays =
      first != outset.orbit.body && outset.system.is_within(first, outset.orbit.body);
  if (stays || path.patches[0].ending != PatchEnd::soi_exit || present_course(query))
    return std::nullopt;
  return path.patches[1];
}

}  // namespace periapse::routing
