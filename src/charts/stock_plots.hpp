// What a vessel's tanks held through a run.
#pragma once

#include <string>
#include <vector>

#include "charts/canvas.hpp"
#include "charts/flight_phases.hpp"

namespace periapse {

/// The resources whose amounts changed, those that changed most first.
std::vector<std::string> changed_stocks(Samples samples);

/// One plot for each, in units, as many as there is room for.
void draw_stock_plots(Canvas& canvas, const Box& area, const Calendar& calendar, Samples samples,
                      std::span<const Event> events);

/// One plot for all, in shares of their greatest capacity.
void draw_stock_shares(Canvas& canvas, const Box& area, const Calendar& calendar, Samples samples);

}  // namespace periapse
