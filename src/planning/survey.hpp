// Finds the rough courses that are worth refining.
//
// The leg about the highest body of a route sets its dates. The ways out to that leg and in from
// it, as from a moon or to one, are then each sketched within one revolution of those dates.
#pragma once

#include "core/task.hpp"
#include "planning/course.hpp"

namespace periapse::routing {

struct Candidate {
  Course course;
  double estimate = 0;    // m/s
  double time_price = 0;  // m/s that each second of the trip is worth
};

/// Why the goal makes no sense from this orbit, if it does not.
std::optional<Error> check_route(const System& system, BodyId from, const RouteGoal& goal);

/// The course that the vessel is on, if it reaches the target by coasting.
std::optional<Course> present_course(const RouteQuery& query);

/// The most promising first. The query has passed `check_route`.
Task<std::vector<Candidate>> survey(const RouteQuery& query);

}  // namespace periapse::routing
