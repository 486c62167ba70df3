#pragma once

#include "periapse/terrain.hpp"

namespace periapse {

/// Gives each NaN of `map` the height of `ground`, raised or lowered near the known samples so that
/// it meets them with no cliff.
void fill_gaps(HeightMap& map, const GroundModel& ground);

}  // namespace periapse
