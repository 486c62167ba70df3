// Where the delta-v of an ascent went.
#include <fmt/format.h>

#include <algorithm>

#include "charts/plot.hpp"
#include "charts/theme.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

Plot plot_of_losses(std::span<const AscentLosses> losses) {
  Plot plot{"Delta-v lost, m/s", "Seconds from ignition"};
  for (const auto& [name, member] : {std::pair{"Gravity", &AscentLosses::gravity},
                                     {"Air", &AscentLosses::air},
                                     {"Steering", &AscentLosses::steering}}) {
    Plot::Series series{name, theme::series_colour(plot.series.size())};
    for (const AscentLosses& point : losses)
      series.points.push_back({point.time - losses[0].time, point.*member});
    plot.marks.push_back(
        {series.points.back(), series.colour, format_whole(series.points.back().y) + " m/s"});
    plot.series.push_back(std::move(series));
  }
  return plot;
}

Plot plot_of_climb(const char* title, std::size_t colour, const Telemetry& telemetry,
                   std::span<const AscentLosses> losses, double (*read)(const Telemetry::Sample&)) {
  Plot::Series series{"", theme::series_colour(colour)};
  for (const Telemetry::Sample& sample : telemetry.samples()) {
    if (sample.time >= losses[0].time && sample.time <= losses.back().time)
      series.points.push_back({sample.time - losses[0].time, read(sample)});
  }
  return {title, "Seconds from ignition", {std::move(series)}};
}

}  // namespace

Result<Picture> draw_losses(const World& world, const Telemetry& telemetry) {
  const std::vector<AscentLosses> losses = ascent_losses(world.system(), telemetry);
  if (losses.size() < 2) return Error{"the flight has no ascent, and so no losses to plot"};
  const AscentLosses& end = losses.back();
  auto canvas = std::make_shared<Canvas>(Canvas{1400, 860, theme::background});
  theme::add_title(
      *canvas, std::string(world.vessel(telemetry.vessel()).name),
      fmt::format("{} m/s spent  ·  {} gained over the ground  ·  {} lost to gravity, {} to the "
                  "air and {} to steering",
                  format_whole(end.spent), format_whole(end.speed), format_whole(end.gravity),
                  format_whole(end.air), format_whole(end.steering)));
  draw_plot(*canvas, {{10, 92}, {880, 848}}, plot_of_losses(losses));
  for (double top = 92; const Plot& plot :
                        {plot_of_climb("Altitude, km", 3, telemetry, losses,
                                       [](const auto& it) { return it.surface.altitude / 1e3; }),
                         plot_of_climb("Speed over the ground, m/s", 4, telemetry, losses,
                                       [](const auto& it) { return it.surface_speed; }),
                         plot_of_climb("Dynamic pressure, kPa", 5, telemetry, losses,
                                       [](const auto& it) { return it.dynamic_pressure / 1e3; })}) {
    draw_plot(*canvas, {{880, top}, {1390, top + 252}}, plot);
    top += 252;
  }
  return Picture(std::move(canvas));
}

}  // namespace periapse
