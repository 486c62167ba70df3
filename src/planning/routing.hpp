// From a goal to a course: a survey, the refinement of what that finds, and detours round moons.
#pragma once

#include "planning/refinement.hpp"

namespace periapse::routing {

/// The cheapest course that it can find. The query's timer is not used.
Task<Result<PricedCourse>> plan_course(RouteQuery query);

/// `course` for a vessel that has strayed a little from it. None if it is of no more use.
Task<std::optional<PricedCourse>> correct_course(RouteQuery query, Course course);

/// When the vessel leaves its sphere of influence, if it can plan for the goal only after that.
std::optional<Patch> patch_to_plan_from(const RouteQuery& query);

}  // namespace periapse::routing
