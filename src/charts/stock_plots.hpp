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

/// Reads a stock in percent of the greatest capacity that the vessel had for it.
struct StockShare {
  std::string resource;
  double capacity = 0;

  double operator()(const Telemetry::Sample& sample) const;
};

/// The changed stocks, without one whose line would hide another's, as oxidizer's does its fuel's.
std::vector<StockShare> distinct_stock_shares(Samples samples, std::size_t most);

}  // namespace periapse
