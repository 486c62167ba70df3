// Altitude, speed, dynamic pressure, mass and heat, over one time axis.
#pragma once

#include "charts/canvas.hpp"
#include "charts/flight_phases.hpp"

namespace periapse {

/// `events` are those of the sampled vessel.
void draw_flight_plots(Canvas& canvas, const Box& area, const System& system, Samples samples,
                       std::span<const Event> events);

}  // namespace periapse
