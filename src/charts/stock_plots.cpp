#include "charts/stock_plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "charts/plot.hpp"
#include "charts/theme.hpp"
#include "periapse/units.hpp"

namespace periapse {
namespace {

/// A unit of time that suits a run.
struct RunClock {
  Time start;
  double unit = 1;  // s
  std::string name = "seconds";

  RunClock(Samples samples, const Calendar& calendar) : start(samples.front().time) {
    for (const auto& [length, word] : {std::pair{60.0, "minutes"},
                                       {3600.0, "hours"},
                                       {calendar.day, "days"},
                                       {calendar.year(), "years"}}) {
      if (samples.back().time - start < 3 * length) continue;
      unit = length;
      name = word;
    }
  }
  [[nodiscard]] double operator()(Time time) const { return (time - start) / unit; }
};

ResourceTotal stock_in(const Telemetry::Sample& sample, const std::string& resource) {
  const auto found = std::ranges::find(sample.resources, resource, &ResourceTotal::resource);
  return found == sample.resources.end() ? ResourceTotal{} : *found;
}

double greatest_capacity(Samples samples, const std::string& resource) {
  double most = 0;
  for (const Telemetry::Sample& sample : samples)
    most = std::max(most, stock_in(sample, resource).capacity);
  return most;
}

Plot::Series series_of(Samples samples, const RunClock& clock, const std::string& resource,
                       Colour colour) {
  Plot::Series series{{}, colour};
  for (const Telemetry::Sample& sample : samples)
    series.points.push_back({clock(sample.time), stock_in(sample, resource).amount});
  return series;
}

}  // namespace

std::vector<std::string> changed_stocks(Samples samples) {
  std::vector<std::pair<double, std::string>> swings;
  for (const ResourceTotal& first : samples.front().resources) {
    double swing = 0;
    for (const Telemetry::Sample& sample : samples)
      swing = std::max(swing, std::abs(stock_in(sample, first.resource).amount - first.amount));
    if (swing > 1e-6 * first.capacity) swings.emplace_back(-swing / first.capacity, first.resource);
  }
  std::ranges::sort(swings);
  std::vector<std::string> names;
  names.reserve(swings.size());
  for (auto& [swing, name] : swings) names.push_back(std::move(name));
  return names;
}

void draw_stock_plots(Canvas& canvas, const Box& area, const Calendar& calendar, Samples samples,
                      std::span<const Event> events) {
  constexpr std::size_t most_plots = 12;
  std::vector<std::string> names = changed_stocks(samples);
  names.resize(std::min(names.size(), most_plots));
  const std::size_t columns = names.size() > 8 ? 3 : (names.size() > 3 ? 2 : 1);
  const std::size_t rows = (names.size() + columns - 1) / columns;
  const Pixel size{(area.high.x - area.low.x) / static_cast<double>(columns),
                   (area.high.y - area.low.y) / static_cast<double>(rows)};
  const RunClock clock(samples, calendar);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const double capacity = greatest_capacity(samples, names[i]);
    Plot stock{
        fmt::format("{}, of {} units", theme::fit_text(names[i], 14, size.x / 2),
                    capacity < 100 ? fmt::format("{:.3g}", capacity) : format_whole(capacity)),
        clock.name,
        {series_of(samples, clock, names[i], theme::series_colour(i))}};
    for (const Event& event : events) {
      if (event.resource == names[i])
        stock.marks.push_back({{clock(event.time), 0},
                               theme::warning,
                               event.kind == EventKind::crew_died ? "Crew died" : "Ran out"});
    }
    const std::size_t row = i / columns;
    const Pixel corner = area.low + Pixel{size.x * static_cast<double>(i % columns),
                                          size.y * static_cast<double>(row)};
    draw_plot(canvas, {corner, corner + size + Pixel{-12, -8}}, stock);
  }
}

double StockShare::operator()(const Telemetry::Sample& sample) const {
  return 100 * stock_in(sample, resource).amount / capacity;
}

std::vector<StockShare> distinct_stock_shares(Samples samples, std::size_t most) {
  std::vector<StockShare> shares;
  for (const std::string& name : changed_stocks(samples)) {
    const StockShare share{name, greatest_capacity(samples, name)};
    const auto hides = [&](const StockShare& other) {
      return std::ranges::all_of(samples, [&](const auto& sample) {
        return std::abs(share(sample) - other(sample)) < 0.5;
      });
    };
    if (shares.size() < most && std::ranges::none_of(shares, hides)) shares.push_back(share);
  }
  return shares;
}

}  // namespace periapse
