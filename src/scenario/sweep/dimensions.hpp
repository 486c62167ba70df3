// Only the scenario's reader knows whether a path means anything, and whether "15m" there is a
// length or a duration. So each parameter is tried on it, and it tells how it took the value.
#pragma once

#include "scenario/sweep/parameters.hpp"
#include "scenario/sweep/plan.hpp"

namespace periapse {

/// The plan must hold its systems and designs. A value that the scenario refuses is left for its
/// case to report; a path that it never reads is refused here.
std::vector<Dimension> find_dimensions(const SweepPlan& plan,
                                       std::span<const DeclaredParameter> parameters);

}  // namespace periapse
