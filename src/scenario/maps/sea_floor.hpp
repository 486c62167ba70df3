#pragma once

#include "periapse/terrain.hpp"

namespace periapse {

/// Sinks every sample at 0 to a made-up floor that deepens from the shore, for a map that holds
/// nothing below the sea. `radius` is the body's, in m.
void sink_sea_floor(HeightMap& map, double radius);

}  // namespace periapse
