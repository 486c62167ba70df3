// The cost of a transfer, by departure and time of flight, with its optimum marked.
#include <fmt/format.h>

#include <algorithm>

#include "charts/axis.hpp"
#include "charts/theme.hpp"
#include "core/parallel.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

constexpr int porkchop_width = 1400;
constexpr int porkchop_height = 900;
constexpr Box plot{{104, 104}, {1220, 806}};
constexpr int porkchop_tile = 6;  // px

// Cheap is bright. Lightness falls evenly along it, so it reads in grey and with any colour vision.
constexpr std::array<Colour, 6> ramp = {{{250, 238, 120},
                                         {128, 212, 110},
                                         {38, 166, 142},
                                         {42, 116, 150},
                                         {62, 66, 138},
                                         {44, 26, 82}}};
constexpr Colour beyond{22, 20, 46};

/// Bands that widen as the cost grows, with round edges, from the optimum up to four times it.
struct CostScale {
  std::vector<double> edges;

  explicit CostScale(double least) : edges{least} {
    for (const double excess : {0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 0.65, 0.9, 1.25, 1.7, 2.3, 3.0}) {
      const double step = theme::round_step(std::max(least * excess, 1e-3) / 4);
      const double edge = std::ceil(least * (1 + excess) / step) * step;
      if (edge > edges.back()) edges.push_back(edge);
    }
  }

  [[nodiscard]] Colour band_colour(std::size_t band) const {
    if (band + 1 >= edges.size()) return beyond;
    const double place =
        static_cast<double>(band * (ramp.size() - 1)) / static_cast<double>(edges.size() - 1);
    const auto stop = static_cast<std::size_t>(place);
    return mix(ramp.at(stop), ramp.at(stop + 1), place - std::floor(place));
  }

  [[nodiscard]] Colour colour(double cost) const {
    if (!(cost < infinity)) return beyond;
    const auto above = std::upper_bound(edges.begin() + 1, edges.end(), cost);
    return band_colour(static_cast<std::size_t>(above - edges.begin()) - 1);
  }
};

/// Paints one square of the field. Where the cost is smooth, its corners are enough; the thin ridge
/// of half-turn transfers is sampled in full.
template <class Cost>
void paint_tile(Canvas::Image& image, int left, int top, const Cost& cost_at,
                const CostScale& scale) {
  const std::array corners = {cost_at(left, top), cost_at(left + porkchop_tile, top),
                              cost_at(left, top + porkchop_tile),
                              cost_at(left + porkchop_tile, top + porkchop_tile)};
  const auto blend = [&](double x, double y) {
    return std::lerp(std::lerp(corners[0], corners[1], x / porkchop_tile),
                     std::lerp(corners[2], corners[3], x / porkchop_tile), y / porkchop_tile);
  };
  const double middle = cost_at(left + porkchop_tile / 2.0, top + porkchop_tile / 2.0);
  const bool smooth =
      std::abs(blend(porkchop_tile / 2.0, porkchop_tile / 2.0) - middle) < 1e-3 * middle ||
      std::min(middle, std::ranges::min(corners)) > scale.edges.back();
  for (int y = 0; y < porkchop_tile; ++y) {
    for (int x = 0; x < porkchop_tile; ++x) {
      Vec3 sum;
      for (const Pixel offset :
           {Pixel{0.125, 0.375}, {0.375, 0.875}, {0.625, 0.125}, {0.875, 0.625}}) {
        const Pixel at = Pixel{static_cast<double>(x), static_cast<double>(y)} + offset;
        sum +=
            channels(scale.colour(smooth ? blend(at.x, at.y) : cost_at(left + at.x, top + at.y)));
      }
      const int index = (top + y) * image.width + left + x;
      image.pixels[static_cast<std::size_t>(index)] = pack_pixel(sum / 4, 1);
    }
  }
}

Canvas::Image paint_field(const TransferWindow& window, const CostScale& scale,
                          Executor* executor) {
  constexpr int columns = static_cast<int>(plot.high.x - plot.low.x);
  constexpr int rows = static_cast<int>(plot.high.y - plot.low.y);
  static_assert(columns % porkchop_tile == 0 && rows % porkchop_tile == 0);
  Canvas::Image image{static_cast<int>(plot.low.x), static_cast<int>(plot.low.y), columns, rows,
                      std::vector<std::uint32_t>(std::size_t{columns} * rows)};
  const auto cost_at = [&](double x, double y) {
    return window.delta_v(window.departure_span * (x / columns),
                          std::lerp(window.longest_flight, window.shortest_flight, y / rows));
  };
  for_each_chunk(executor, rows, porkchop_tile, [&](std::size_t top, std::size_t /*bottom*/) {
    for (int left = 0; left < columns; left += porkchop_tile)
      paint_tile(image, left, static_cast<int>(top), cost_at, scale);
  });
  return image;
}

struct TimeUnit {
  const char* name;
  double seconds;
};

TimeUnit unit_for(double span, const Calendar& calendar) {
  if (span > 6 * calendar.year()) return {"years", calendar.year()};
  if (span > 6 * calendar.day) return {"days", calendar.day};
  return span > 6 * 3600 ? TimeUnit{"hours", 3600} : TimeUnit{"minutes", 60};
}

void add_text(Canvas& canvas, Pixel at, std::string text, Canvas::Align align,
              bool upright = false) {
  canvas.add(Canvas::Text{.anchor = at,
                          .text = std::move(text),
                          .size = 15,
                          .colour = theme::muted,
                          .align = align,
                          .upright = upright});
}

void add_date_grid(Canvas& canvas, const Axis& across, const Axis& up) {
  const Style grid{{theme::bright, 0.13}};
  for (const double value : across.ticks(70)) {
    const double x = across.pixel(value);
    canvas.line({x, plot.low.y}, {x, plot.high.y + 6}, grid);
    add_text(canvas, {x, plot.high.y + 26}, fmt::format("{:g}", value), Canvas::Align::centre);
  }
  for (const double value : up.ticks(50)) {
    const double y = up.pixel(value);
    canvas.line({plot.low.x - 6, y}, {plot.high.x, y}, grid);
    add_text(canvas, {plot.low.x - 12, y + 5}, fmt::format("{:g}", value), Canvas::Align::right);
  }
  canvas.box(plot.low, plot.high, {{theme::muted, 0.7}});
}

void add_colour_scale(Canvas& canvas, const CostScale& scale) {
  const double left = plot.high.x + 28;
  const Axis axis{0, static_cast<double>(scale.edges.size()), plot.high.y, plot.low.y};
  for (std::size_t band = 0; band < scale.edges.size(); ++band) {
    const double bottom = axis.pixel(static_cast<double>(band));
    canvas.box({left, axis.pixel(static_cast<double>(band + 1))}, {left + 24, bottom + 0.5},
               {.fill = solid(scale.band_colour(band))});
    add_text(canvas, {left + 32, bottom + 5}, fmt::format("{:.0f}", scale.edges[band]),
             Canvas::Align::left);
  }
  canvas.box({left, plot.low.y}, {left + 24, plot.high.y}, {{theme::muted, 0.7}});
  add_text(canvas, {porkchop_width - 28, (plot.low.y + plot.high.y) / 2},
           "Δv to leave and arrive, m/s", Canvas::Align::centre, true);
}

void mark_optimum(Canvas& canvas, Pixel at, const std::string& text) {
  at.y = std::clamp(at.y, plot.low.y, plot.high.y);
  const Style guide{{theme::bright, 0.75}, 1, {}, 4};
  canvas.line({plot.low.x, at.y}, at, guide);
  canvas.line({at.x, plot.high.y}, at, guide);
  canvas.add(Canvas::Circle{at, 7, {solid(theme::background), 2.5, solid(theme::bright)}});
  const double span = text_width(text, 15) + 24;
  const Pixel corner{at.x + 24 + span < plot.high.x ? at.x + 24 : at.x - 24 - span,
                     at.y + 110 < plot.high.y ? at.y + 70 : at.y - 102};
  canvas.box(corner, corner + Pixel{span, 32}, {{theme::muted, 0.7}, 1, {theme::background, 0.9}});
  canvas.add(Canvas::Text{
      .anchor = corner + Pixel{12, 21}, .text = text, .size = 15, .colour = theme::bright});
}

}  // namespace

Picture draw_porkchop(const System& system, const TransferWindow& window, Executor* executor) {
  const Calendar& calendar = system.calendar();
  const TransferQuery& query = window.query;
  const Transfer& best = window.best;
  const CostScale scale(best.delta_v_departure + best.delta_v_arrival);
  const TimeUnit wait = unit_for(window.departure_span, calendar);
  const TimeUnit flight = unit_for(window.longest_flight - window.shortest_flight, calendar);
  const Axis across{0, window.departure_span / wait.seconds, plot.low.x, plot.high.x};
  const Axis up{window.shortest_flight / flight.seconds, window.longest_flight / flight.seconds,
                plot.high.y, plot.low.y};

  auto canvas =
      std::make_shared<Canvas>(Canvas{porkchop_width, porkchop_height, theme::background});
  theme::add_title(
      *canvas, fmt::format("{} to {}", system[query.from].name, system[query.to].name),
      fmt::format("At best {:.0f} m/s to leave a {} orbit and {:.0f} m/s to enter one at {}",
                  best.delta_v_departure, format_length(query.departure_altitude.value_or(0)),
                  best.delta_v_arrival, format_length(query.arrival_altitude.value_or(0))));
  canvas->add(paint_field(window, scale, executor));
  add_date_grid(*canvas, across, up);
  add_text(*canvas, {(plot.low.x + plot.high.x) / 2, porkchop_height - 32},
           fmt::format("Departure, {} after {}", wait.name, format_date(query.after, calendar)),
           Canvas::Align::centre);
  add_text(*canvas, {40, (plot.low.y + plot.high.y) / 2},
           fmt::format("Time of flight, {}", flight.name), Canvas::Align::centre, true);
  add_colour_scale(*canvas, scale);
  mark_optimum(*canvas,
               {across.pixel((best.departure - query.after) / wait.seconds),
                up.pixel((best.arrival - best.departure) / flight.seconds)},
               fmt::format("{:.0f} m/s: leave {}, fly {}", scale.edges[0],
                           format_date(best.departure, calendar),
                           format_duration(best.arrival - best.departure, calendar)));
  return Picture(std::move(canvas), system.inputs());
}

}  // namespace periapse
