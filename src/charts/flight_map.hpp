#pragma once

#include "charts/canvas.hpp"
#include "charts/flight_phases.hpp"

namespace periapse {

/// The path that was flown, seen across its plane, over close views of the bodies that it lost in
/// the scale.
void draw_flight_map(Canvas& canvas, const Box& area, const World& world, Samples samples);

}  // namespace periapse
