// How radiators are shared among the converters and drills that are on.
#pragma once

#include <vector>

#include "periapse/craft.hpp"

namespace periapse {

/// For each part, the share of its converters' and drills' heat that is taken away; empty if none
/// makes any. Each radiator serves the parts that it reaches in proportion to their heat.
std::vector<double> cooling_shares(const Craft& craft, const std::vector<bool>& shielded);

}  // namespace periapse
