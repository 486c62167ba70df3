#include "pilot/route/navigation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "pilot/burn.hpp"
#include "pilot/route/kicks.hpp"
#include "planning/routing.hpp"

namespace periapse {
namespace {

using routing::Course;
using routing::Leg;
using routing::PricedCourse;
using routing::RouteQuery;

constexpr int most_courses = 8;
constexpr int most_looks_on_a_leg = 60;
// In m/s. A smaller correction can wait until it has grown; just after a burn, it may be mere
// noise.
constexpr double least_correction = 0.02;
constexpr double least_second_thought = 0.5;
// In s, left for the planning, in which the world moves on.
constexpr double survey_time = 120;
constexpr double correction_time = 10;

Directions directions_of(PricedCourse course, bool is_new) {
  return {std::move(course.course), std::move(course.trace.burns), course.cost, is_new};
}

Task<Directions> plan_directions(RouteQuery query) {
  Result<PricedCourse> course = co_await routing::plan_course(query);
  if (course) co_return directions_of(std::move(*course), true);
  co_return Directions{.failure = course.error().message};
}

/// Allows for the time that the departure takes, if it can.
Task<Directions> departure_directions(RouteQuery query, Course course) {
  Course longer = course;
  if (course.departure) {
    longer.departure = routing::with_gravity_loss(query.outset.body().mu, query.outset.orbit.conic,
                                                  *course.departure, query.timer);
  }
  std::optional<PricedCourse> found = co_await routing::correct_course(query, longer);
  query.timer = {};
  if (!found) found = co_await routing::correct_course(query, course);
  if (found) co_return directions_of(std::move(*found), false);
  co_return co_await plan_directions(query);
}

/// If the course has become far dearer than `expected`, it looks for another.
Task<Directions> corrected_directions(RouteQuery query, Course course, double expected) {
  std::optional<PricedCourse> found = co_await routing::correct_course(query, course);
  Directions old{.course = std::move(course), .cost = expected};
  if (found) old = directions_of(std::move(*found), false);
  if ((found && old.cost < 1.2 * expected + 50) || routing::patch_to_plan_from(query))
    co_return old;
  query.outset.now = query.outset.now + survey_time;
  Directions fresh = co_await plan_directions(query);
  if (found && (!fresh.course || fresh.cost > 0.95 * old.cost)) co_return old;
  co_return fresh;
}

/// Whether the vessel is making that passage, and not leaving the same body on the way to it.
bool is_within(const Cockpit& cockpit, const routing::Passage& passage) {
  const System& system = cockpit.world.system();
  return system.contains(passage.body) && system.is_within(cockpit.body.id, passage.body) &&
         cockpit.now > passage.time - system[passage.body].orbit.period() / 10;
}

/// A snapshot may hold anything.
bool is_sound(const System& system, const Course& course) {
  return !course.legs.empty() && std::ranges::all_of(course.legs, [&](const Leg& leg) {
    return system.contains(leg.passage.body);
  });
}

std::vector<BodyId> assists_of(const Course& course) {
  std::vector<BodyId> bodies;
  for (const Leg& leg : std::span(course.legs).first(course.legs.size() - 1))
    bodies.push_back(leg.passage.body);
  return bodies;
}

class Navigator {
 public:
  Navigator(Cockpit& cockpit, const RouteGoal& goal, Navigation& memory)
      : cockpit_(cockpit),
        system_(cockpit.world.system()),
        goal_(goal),
        memory_(memory),
        target_(system_[goal.target]) {}

  Progress fly() {
    if (memory_.course && !is_sound(system_, *memory_.course)) memory_.course.reset();
    if (memory_.job.is_running()) {
      std::optional<Directions> directions = memory_.job.poll();
      return directions ? take(std::move(*directions)) : thinking();
    }
    if (!memory_.course) return plan(0);
    Course& course = *memory_.course;
    if (memory_.leaving && course.departure)
      return await_departure(course, *course.departure, *memory_.leaving);
    return correct(course);
  }

 private:
  static Progress thinking() { return Progress::after(PlanningJob<Directions>::interval); }

  Progress think(Task<Directions> task) {
    memory_.job.start(cockpit_, std::move(task));
    return thinking();
  }

  [[nodiscard]] RouteQuery query_after(double lead) const {
    return {{system_, cockpit_.orbit(), cockpit_.now + cockpit_.turn_time() + lead}, goal_};
  }

  /// For what is left of a course.
  [[nodiscard]] RouteQuery query_along(const Course& course) const {
    RouteQuery query = query_after(correction_time);
    query.goal.assists = false;
    query.goal.via = assists_of(course);
    query.timer = burn_timer(cockpit_);
    return query;
  }

  [[nodiscard]] Patch present_patch(Time until) const {
    return cockpit_.world.predict(cockpit_.vessel.id, {until, 1}).patches.at(0);
  }

  [[nodiscard]] Progress sleep_until(Time time) const {
    return Progress::after(std::max(time - cockpit_.now, 0.0) + 1);
  }

  Progress plan(double delay) {
    // Half of the burn comes before its node, and an escape takes two fifths of the orbit's speed.
    const double speed = length(cockpit_.vessel.state.velocity);
    const double half_burn = std::min(burn_duration(cockpit_, speed / 5), cockpit_.radius / speed);
    RouteQuery query = query_after(survey_time + half_burn + delay);
    const Patch patch = present_patch(query.outset.now);
    if (patch.ending == PatchEnd::soi_exit || patch.ending == PatchEnd::soi_entry)
      return sleep_until(patch.end);
    if (const auto later = routing::patch_to_plan_from(query)) return sleep_until(later->start);
    return think(plan_directions(std::move(query)));
  }

  Progress take(Directions directions) {
    if (!directions.course || !is_sound(system_, *directions.course)) {
      return Progress::failed(
          fmt::format("cannot plan the transfer to {}: {}", route_name(), directions.failure));
    }
    if (directions.is_new && ++memory_.courses > most_courses) return lose_way();
    memory_.cost = directions.cost;
    Course& course = memory_.course.emplace(std::move(*directions.course));
    if (!directions.is_new || course.trim || !course.departure)
      return follow(course, directions.burns);

    const Node& departure = *course.departure;
    const double kicking = time_for_kicks(cockpit_, departure);
    if (memory_.courses == 1 && departure.time - cockpit_.now < kicking) return plan(kicking);
    announce(course, directions.burns);
    memory_.leaving = cockpit_.orbit().conic.state_at(departure.time);
    memory_.leaving->velocity += departure.change(*memory_.leaving);
    return Progress::after(0);
  }

  [[nodiscard]] Progress lose_way() const {
    return Progress::failed("it cannot find its way to " + route_name());
  }

  /// "Duna", "Jool by way of Eve, Kerbin", or "Mun and back to Kerbin".
  [[nodiscard]] std::string route_name() const {
    std::string way;
    for (const BodyId body : memory_.course ? assists_of(*memory_.course) : goal_.via)
      way += (way.empty() ? "" : ", ") + system_[body].name;
    if (way.empty()) return target_.name;
    return cockpit_.body.id == target_.id ? way + " and back to " + target_.name
                                          : target_.name + " by way of " + way;
  }

  void announce(const Course& course, const std::vector<Node>& burns) {
    double total = 0;
    for (const Node& burn : burns) total += burn.delta_v();
    cockpit_.remark(fmt::format(
        "finds a route to {}: {:.0f} m/s, to arrive in {}", route_name(), total,
        format_duration(course.legs.back().passage.time - cockpit_.now, system_.calendar())));
  }

  Progress await_departure(const Course& course, Node& departure, const State& leaving) {
    departure = departure_from(cockpit_, departure.time, leaving);
    if (const auto kick = next_kick(cockpit_, departure))
      return begin_burn(cockpit_, std::vector{*kick}, "a kick toward " + route_name());
    const double radian =
        length(leaving.position) / length(cockpit_.orbit().conic.state_at(departure.time).velocity);
    const Time last_look = departure.time - radian - burn_duration(cockpit_, departure.delta_v()) -
                           survey_time - cockpit_.turn_time();
    if (last_look > cockpit_.now + survey_time) return sleep_until(last_look);
    memory_.leaving.reset();
    return think(departure_directions(query_along(course), course));
  }

  void take_up_flyby(Course& course) {
    if (course.legs.size() == 1 || !is_within(cockpit_, course.legs[0].passage)) return;
    course = routing::from_flyby(course, {system_, cockpit_.orbit(), cockpit_.now});
    cockpit_.remark(
        fmt::format("nears {} for an assist, on {}", cockpit_.body.name, describe_orbit(cockpit_)));
    memory_.looks = 0;
  }

  Progress correct(Course& course) {
    take_up_flyby(course);
    if (++memory_.looks > most_looks_on_a_leg) return lose_way();
    RouteQuery query = query_along(course);
    const Patch patch = present_patch(query.outset.now + 1);
    if (patch.ending == PatchEnd::soi_exit || patch.ending == PatchEnd::soi_entry)
      return sleep_until(patch.end);
    if (course.departure && course.departure->time < query.outset.now) course.departure.reset();
    if (course.trim || !course.departure) course.trim = Node{query.outset.now};
    return think(corrected_directions(std::move(query), course, memory_.cost));
  }

  /// It looks again when 70% of the way to the next body is behind it, until it is nearly there.
  [[nodiscard]] Time next_look(const routing::Passage& passage) const {
    const double left = passage.time - cockpit_.now;
    const double crossing =
        passage.is_descent ? 0 : system_[passage.body].soi_radius / length(passage.velocity);
    if (left > std::max(crossing, 20 * cockpit_.turn_time())) return cockpit_.now + 0.7 * left;
    return std::max(passage.time, cockpit_.now) + crossing / 2;
  }

  /// Makes the next burn that matters if it lies on the present patch, or else waits.
  Progress follow(Course& course, const std::vector<Node>& burns) {
    const bool has_just_burned = std::exchange(memory_.has_just_burned, false);
    const double least =
        std::max(finest_burn(cockpit_), has_just_burned ? least_second_thought : least_correction);
    const routing::Passage& passage = course.legs[0].passage;
    const auto next = std::ranges::find_if(burns, [&](const Node& burn) {
      return burn.delta_v() >= least && burn.time < passage.time;
    });
    if (next != burns.end() && present_patch(next->time).ending == PatchEnd::horizon)
      return begin(course, *next);
    memory_.is_settled = cockpit_.body.id == target_.id && course.legs.size() == 1 &&
                         passage.is_descent && next == burns.end();
    if (memory_.is_settled) return Progress::after(0);
    return sleep_until(present_patch(next_look(passage)).end);
  }

  Progress begin(Course& course, const Node& node) {
    constexpr double least_manoeuvre = 10;  // m/s; a smaller burn is called a correction
    memory_.has_just_burned = true;
    memory_.cost = std::max(0.0, memory_.cost - node.delta_v());
    const bool is_small = node.delta_v() < least_manoeuvre;
    if (course.departure != node)
      return begin_burn(cockpit_, std::vector{node},
                        is_small ? "a correction" : "a mid-course burn");
    course.departure.reset();
    return begin_turning_burn(cockpit_, node,
                              course.trim ? "a burn as it passes " + cockpit_.body.name
                                          : "the transfer to " + route_name());
  }

  Cockpit& cockpit_;
  const System& system_;
  const RouteGoal& goal_;
  Navigation& memory_;
  const Body& target_;
};

}  // namespace

Progress navigate(Cockpit& cockpit, const RouteGoal& goal, Navigation& memory) {
  return Navigator(cockpit, goal, memory).fly();
}

bool has_arrived(const Cockpit& cockpit, const RouteGoal& goal, const Navigation& memory) {
  if (cockpit.body.id != goal.target) return false;
  if (!memory.course) return goal.via.empty();
  const std::vector<Leg>& legs = memory.course->legs;
  return memory.is_settled ||
         (legs.size() == 1 && !legs[0].passage.is_descent && is_within(cockpit, legs[0].passage));
}

}  // namespace periapse
