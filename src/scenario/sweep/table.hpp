#pragma once

#include "scenario/sweep/plan.hpp"

namespace periapse {

SweepTable tabulate(const SweepPlan& plan, const std::map<std::size_t, CaseResult>& results);

}  // namespace periapse
