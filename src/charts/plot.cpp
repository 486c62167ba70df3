#include "charts/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "charts/axis.hpp"
#include "charts/labels.hpp"
#include "charts/theme.hpp"

namespace periapse {
namespace {

bool is_drawable(Plot::Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

struct Extent {
  double least = infinity;
  double most = -infinity;

  void include(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }

  /// Never of zero length.
  [[nodiscard]] Axis axis(double first_pixel, double last_pixel) const {
    const double start = least <= most ? least : 0;
    const double end = most > start ? most : start + std::max(1.0, std::abs(start));
    return {start, end, first_pixel, last_pixel};
  }
};

struct PlotFrame {
  Box box;
  Axis across;
  Axis up;

  [[nodiscard]] Pixel pixel(Plot::Point point) const {
    return {across.pixel(point.x), up.pixel(point.y)};
  }
};

PlotFrame frame_for(const Plot& plot, const Box& area) {
  Extent across;
  Extent up{0, 0};
  const auto include = [&](Plot::Point point) {
    if (std::isfinite(point.x)) across.include(point.x);
    if (std::isfinite(point.y)) up.include(point.y * 1.1);  // clear of the frame
  };
  for (const Plot::Series& series : plot.series) std::ranges::for_each(series.points, include);
  for (const Plot::Mark& mark : plot.marks) include(mark.at);
  const Box box{area.low + Pixel{64, 30}, area.high + Pixel{-16, -52}};
  return {box, across.axis(box.low.x, box.high.x), up.axis(box.high.y, box.low.y)};
}

void add_grid(Canvas& canvas, const PlotFrame& frame) {
  const auto [low, high] = frame.box;
  const auto style = [](double value) { return Style{{theme::bright, value == 0 ? 0.35 : 0.1}}; };
  for (const double value : frame.across.ticks(50)) {
    const double x = frame.across.pixel(value);
    canvas.line({x, low.y}, {x, high.y + 4}, style(value));
    theme::add_note(canvas, {x, high.y + 20}, fmt::format("{:g}", value), Canvas::Align::centre);
  }
  for (const double value : frame.up.ticks(28)) {
    const double y = frame.up.pixel(value);
    canvas.line({low.x - 4, y}, {high.x, y}, style(value));
    theme::add_note(canvas, {low.x - 9, y + 5}, fmt::format("{:g}", value), Canvas::Align::right);
  }
  canvas.box(low, high, {{theme::muted, 0.7}});
}

/// The title on the left, and the key on the right.
void add_heading(Canvas& canvas, const Box& box, const Plot& plot) {
  const double y = box.low.y - 10;
  double right = box.high.x;
  for (const Plot::Series& series : plot.series | std::views::reverse) {
    if (series.name.empty()) continue;
    const std::string name = theme::fit_text(series.name, 13, 120);
    theme::add_note(canvas, {right, y}, name, Canvas::Align::right);
    right -= text_width(name, 13);
    canvas.line({right - 24, y - 4}, {right - 6, y - 4}, {solid(series.colour), 2});
    right -= 40;
  }
  canvas.add(Canvas::Text{.anchor = {box.low.x, y},
                          .text = theme::fit_text(plot.title, 15, right - box.low.x),
                          .size = 15,
                          .colour = theme::bright});
}

void add_series(Canvas& canvas, LabelLayout& labels, const PlotFrame& frame,
                const Plot::Series& series) {
  for (auto point = series.points.begin(); point != series.points.end();) {
    Canvas::Path path{{}, {solid(series.colour), 2}};
    for (; point != series.points.end() && is_drawable(*point); ++point)
      path.points.push_back(frame.pixel(*point));
    point = std::find_if(point, series.points.end(), is_drawable);
    if (path.points.size() < 2) continue;
    labels.avoid(path.points);
    canvas.add(std::move(path));
  }
}

void add_marks(Canvas& canvas, LabelLayout& labels, const PlotFrame& frame,
               std::span<const Plot::Mark> marks) {
  constexpr double radius = 5;  // px
  labels.confine(frame.box);
  for (const Plot::Mark& mark : marks) {
    if (!is_drawable(mark.at)) continue;
    const Pixel at = frame.pixel(mark.at);
    canvas.add(Canvas::Circle{at, radius, {solid(theme::bright), 1.5, solid(mark.colour)}});
    if (!mark.text.empty()) labels.place({at, radius + 2, mark.text, mark.colour, 14, true});
  }
}

}  // namespace

void draw_plot(Canvas& canvas, const Box& area, const Plot& plot) {
  const PlotFrame frame = frame_for(plot, area);
  const Box& box = frame.box;
  add_grid(canvas, frame);
  add_heading(canvas, box, plot);
  theme::add_note(canvas, {(box.low.x + box.high.x) / 2, box.high.y + 40}, plot.caption,
                  Canvas::Align::centre);
  LabelLayout labels(canvas);
  for (const Plot::Series& series : plot.series) add_series(canvas, labels, frame, series);
  add_marks(canvas, labels, frame, plot.marks);
}

}  // namespace periapse
