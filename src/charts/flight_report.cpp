// One page about a flight: its outcome and key figures, over the plots and the map.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "charts/flight_map.hpp"
#include "charts/flight_plots.hpp"
#include "charts/stock_plots.hpp"
#include "charts/theme.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

using Sample = Telemetry::Sample;

constexpr int report_width = 1600;
constexpr int report_height = 1000;
constexpr double report_margin = 28;
constexpr double map_left = 1120;
constexpr double charts_top = 172;

struct Figure {
  std::string name;
  std::string value;
};

std::string whereabouts(const System& system, const Sample& sample) {
  const std::string& body = system[sample.body].name;
  switch (sample.situation) {
    case Situation::orbiting:
      return fmt::format("in orbit round {}, {} by {}", body,
                         format_length(sample.periapsis.value_or(0)),
                         format_length(sample.apoapsis.value_or(0)));
    case Situation::escaping:
      return "escaping from " + body;
    case Situation::sub_orbital:
      return "on a sub-orbital path over " + body;
    case Situation::flying:
      return fmt::format("flying {} over {}", format_length(sample.surface.altitude), body);
    case Situation::landed:
      return "landed on " + body;
    case Situation::splashed:
      return "splashed down on " + body;
    default:
      return fmt::format("{} at {}", to_string(sample.situation), body);
  }
}

std::vector<Figure> figures_of(Samples samples, const Calendar& calendar) {
  const auto peak = [&](auto read) {
    return std::invoke(read, std::ranges::max(samples, {}, read));
  };
  const Sample& first = samples.front();
  const Sample& last = samples.back();
  const double highest = peak([](const Sample& sample) { return sample.surface.altitude; });
  return {
      {"Duration", format_duration(last.time - first.time, calendar)},
      {"Delta-v spent", format_whole(last.delta_v_spent - first.delta_v_spent) + " m/s"},
      {"Mass at the start", format_mass(first.mass)},
      {"Mass at the end", format_mass(last.mass)},
      {"Highest altitude", format_length(highest)},
      {"Top speed", format_whole(peak(telling_speed)) + " m/s"},
      {"Peak dynamic pressure", fmt::format("{:.1f} kPa", peak(&Sample::dynamic_pressure) / 1e3)},
      {"Peak heat", fmt::format("{:.0f}% of limit", 100 * peak(&Sample::heat))}};
}

void add_figures(Canvas& canvas, std::span<const Figure> figures) {
  const double pitch = (report_width - 2 * report_margin) / static_cast<double>(figures.size());
  for (double left = report_margin; const auto& [name, value] : figures) {
    canvas.line({left + 0.5, 98}, {left + 0.5, 144}, {{theme::muted, 0.35}});
    theme::add_note(canvas, {left + 14, 111}, name);
    canvas.add(Canvas::Text{.anchor = {left + 14, 139},
                            .text = theme::fit_text(value, 22, pitch - 20),
                            .size = 22,
                            .colour = theme::bright});
    left += pitch;
  }
}

void add_verdict(Canvas& canvas, const Verdict& verdict) {
  const Colour colour = verdict.success ? theme::series_colour(3) : theme::warning;
  canvas.add(Canvas::Text{.anchor = {report_width - report_margin, 44},
                          .text = verdict.success ? "Mission accomplished" : "Mission failed",
                          .size = 20,
                          .colour = colour,
                          .align = Canvas::Align::right,
                          .bold = true});
  canvas.add(Canvas::Text{
      .anchor = {report_width - report_margin, 70},
      .text = theme::fit_text(verdict.reason, 15, report_width / 2.0 - 2 * report_margin),
      .size = 15,
      .colour = colour,
      .align = Canvas::Align::right});
}

/// A vessel that never burns or meets the air has only its stocks to show.
void draw_charts(Canvas& canvas, const World& world, Samples samples,
                 std::span<const Event> events) {
  const System& system = world.system();
  const Box main{{report_margin, charts_top}, {map_left - report_margin, report_height - 16}};
  const Box side{{map_left, charts_top}, {report_width - report_margin, report_height - 16}};
  const bool has_stocks = !changed_stocks(samples).empty();
  const auto flies = [](const Sample& sample) {
    return sample.thrust > 0 || (sample.periapsis && sample.situation != Situation::orbiting);
  };
  const auto is_aloft = [](const Sample& sample) { return sample.periapsis.has_value(); };
  if (has_stocks && std::ranges::none_of(samples, is_aloft)) {
    draw_stock_plots(canvas, {main.low, side.high}, system.calendar(), samples, events);
    return;
  }
  if (has_stocks && std::ranges::none_of(samples, flies))
    draw_stock_plots(canvas, main, system.calendar(), samples, events);
  else
    draw_flight_plots(canvas, main, system, samples, events);
  draw_flight_map(canvas, side, world, samples);
}

}  // namespace

Picture draw_flight_report(const World& world, const Telemetry& telemetry,
                           std::span<const Event> events, const std::optional<Verdict>& verdict) {
  const System& system = world.system();
  const Samples samples = telemetry.samples();
  std::vector<Event> own;
  std::ranges::copy_if(events, std::back_inserter(own), [&](const Event& event) {
    return event.vessel == telemetry.vessel() ||
           (event.kind == EventKind::docked && event.other == telemetry.vessel());
  });

  auto canvas = std::make_shared<Canvas>(Canvas{report_width, report_height, theme::background});
  const std::string name(world.vessel(telemetry.vessel()).name);
  const std::string summary =
      fmt::format("From {}  ·  now {}", format_date(samples.front().time, system.calendar()),
                  whereabouts(system, samples.back()));
  theme::add_title(*canvas, theme::fit_text(name, 24, report_width / 2.0),
                   theme::fit_text(summary, 15, report_width / 2.0));
  if (verdict) add_verdict(*canvas, *verdict);
  add_figures(*canvas, figures_of(samples, system.calendar()));
  draw_charts(*canvas, world, samples, own);
  return Picture(std::move(canvas), world.system().inputs());
}

}  // namespace periapse
