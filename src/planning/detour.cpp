#include "planning/detour.hpp"

#include <algorithm>

namespace periapse::routing {
namespace {

/// The leg whose passage is nearest in time to an obstacle. None if the departure is nearer, and
/// the vessel can put that off.
std::optional<std::size_t> leg_to_move(const Course& course, Time time) {
  const auto gap = [&](const Leg& leg) { return std::abs(leg.passage.time - time); };
  const auto nearest = std::ranges::min_element(course.legs, {}, gap);
  if (course.departure && !course.trim && time - course.departure->time < gap(*nearest))
    return std::nullopt;
  return static_cast<std::size_t>(nearest - course.legs.begin());
}

/// In s: the shifts that are worth a try, for a passage of `body` or a departure from it. One at a
/// moon that lies beside the obstacle keeps its geometry only by whole revolutions.
std::vector<double> shifts_past(const System& system, const Body& obstacle, const Body& body,
                                BodyId centre) {
  const double radian = obstacle.parent ? obstacle.orbit.period() / (2 * pi) : 0;
  const double crossing =
      obstacle.parent ? radian * obstacle.soi_radius / obstacle.orbit.semi_major_axis() : 0;
  const bool is_nested = body.parent == obstacle.parent && body.parent != centre &&
                         system.is_within(body.parent, centre);
  std::vector<double> shifts;
  for (const double turns : {1, -1, 2, -2}) {
    if (is_nested) shifts.push_back(turns * body.orbit.period());
  }
  for (const double share : {0.5, 1.0, 2.0, 3.0, 5.0, 8.0})
    shifts.insert(shifts.end(), {share * crossing, -share * crossing});
  return shifts;
}

/// The courses to try in place of one that meets `obstacle`, the least changed first.
std::vector<Course> detours_of(const RouteQuery& query, const PricedCourse& blocked,
                               const Event& obstacle) {
  const System& system = query.outset.system;
  const auto leg = leg_to_move(blocked.course, obstacle.time);
  const Body& body = leg ? system[blocked.course.legs[*leg].passage.body] : query.outset.body();
  const BodyId centre = blocked.trace.coasts[leg.value_or(0)].centre->id;
  const double period = query.outset.orbit.conic.period();
  std::vector<Course> detours;
  for (double shift : shifts_past(system, system[obstacle.body], body, centre)) {
    Course course = blocked.course;
    if (!leg && course.departure) {
      shift = std::copysign(std::max(1.0, std::round(std::abs(shift) / period)) * period, shift);
      if (!std::isfinite(shift) || course.departure->time + shift < query.outset.now) continue;
      course.departure->time = course.departure->time + shift;
    }
    Leg& moved = course.legs[leg.value_or(0)];
    moved.passage.time = moved.passage.time + shift;
    moved.is_timed = moved.is_timed || leg.has_value();
    detours.push_back(std::move(course));
  }
  return detours;
}

/// The cheapest of the first few detours that get past `obstacle`.
Task<PricedCourse> get_past(const RouteQuery& query, const PricedCourse& blocked,
                            const Event& obstacle) {
  const auto leg = leg_to_move(blocked.course, obstacle.time);
  PricedCourse best;
  int found = 0;
  for (const Course& detour : detours_of(query, blocked, obstacle)) {
    PricedCourse trial = co_await refine(query, detour);
    if (!(trial.cost < best.cost)) continue;
    const std::optional<Event> next = co_await first_obstacle(query, trial);
    if (next && leg_to_move(trial.course, next->time) <= leg) continue;
    best = std::move(trial);
    if (best.cost < 1.005 * blocked.cost + 1 || ++found == 3) break;
  }
  co_return best;
}

}  // namespace

Task<std::optional<Event>> first_obstacle(const RouteQuery& query, const PricedCourse& course) {
  std::optional<Event> first;
  if (course.course.departure && !course.course.trim)
    first = co_await query.outset.ending_before(course.course.departure->time);
  for (const Arc& arc : course.trace.arcs) {
    // An arc may start and end on the very edge of a sphere.
    const Outset outset{query.outset.system, arc.orbit, arc.start + 1};
    const std::optional<Event> event = co_await outset.ending_before(arc.end - 1);
    if (event && (!first || event->time < first->time)) first = event;
  }
  co_return first;
}

Task<std::optional<PricedCourse>> avoid_obstacles(const RouteQuery& query, PricedCourse course) {
  // Each round gets further along the course, so the loop ends.
  while (course.cost < infinity) {
    const std::optional<Event> obstacle = co_await first_obstacle(query, course);
    if (!obstacle) {
      for (Leg& leg : course.course.legs) leg.is_timed = false;
      co_return course;
    }
    course = co_await get_past(query, course, *obstacle);
  }
  co_return std::nullopt;
}

}  // namespace periapse::routing
