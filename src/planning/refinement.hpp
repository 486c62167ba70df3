// Makes a course as cheap as those near it can be.
#pragma once

#include "core/task.hpp"
#include "planning/course.hpp"

namespace periapse::routing {

struct PricedCourse {
  Course course;
  Trace trace = {};
  double cost = infinity;  // m/s: its burns, its share of the capture, and any penalties
};

/// The cost is infinite if the course has no meaning.
Task<PricedCourse> refine(const RouteQuery& query, Course course);

/// In m from the centre: the lowest periapsis of a flyby, which leaves room for error.
double lowest_flyby(const System& system, const Body& body);

}  // namespace periapse::routing
