// Meeting a vessel that goes round the same body.
#pragma once

#include "core/task.hpp"
#include "periapse/planning.hpp"
#include "planning/outset.hpp"

namespace periapse::routing {

/// The search behind `Planner::intercept`.
Task<Planner::Plan> plan_intercept(Outset outset, Orbit target);

}  // namespace periapse::routing
