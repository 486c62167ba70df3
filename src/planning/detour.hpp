// Keeps a course out of the spheres of influence that it is not meant to enter.
#pragma once

#include "planning/refinement.hpp"

namespace periapse::routing {

/// The first event on the way that the course does not foresee, such as a meeting with a moon.
Task<std::optional<Event>> first_obstacle(const RouteQuery& query, const PricedCourse& course);

/// Moves the course in time until nothing is in its way. None if that fails.
Task<std::optional<PricedCourse>> avoid_obstacles(const RouteQuery& query, PricedCourse course);

}  // namespace periapse::routing
