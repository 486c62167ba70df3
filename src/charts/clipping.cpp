#include "charts/clipping.hpp"

#include <agg_clip_liang_barsky.h>

#include <cmath>

namespace periapse {
namespace {

struct CircleFlattener {
  Pixel centre;
  double radius = 0;
  Box view;
  std::vector<Pixel> points = {};

  [[nodiscard]] Pixel at(double angle) const {
    return centre + Pixel{radius * std::cos(angle), radius * std::sin(angle)};
  }

  /// Halves the arc until its chord is close enough to it, or it is out of view.
  void add_arc(double middle, double half_angle) {
    constexpr double tolerance = 0.02;  // px
    constexpr double least_angle = 1e-8;
    const double half_length = radius * half_angle;
    const double sagitta = half_length * half_angle / 2;  // r (1 - cos a) <= r a² / 2
    if (sagitta > tolerance && half_angle > least_angle &&
        Box::around(at(middle), half_length).overlaps(view)) {
      add_arc(middle - half_angle / 2, half_angle / 2);
      add_arc(middle + half_angle / 2, half_angle / 2);
    } else {
      points.push_back(at(middle - half_angle));
    }
  }
};

}  // namespace

std::optional<Pixel> within_reach(Pixel point) {
  constexpr double reach = 1e12;
  if (std::isnan(point.x) || std::isnan(point.y)) return std::nullopt;
  return Pixel{std::clamp(point.x, -reach, reach), std::clamp(point.y, -reach, reach)};
}

std::vector<VisibleRun> clip_polyline(std::span<const Pixel> points, bool closed, const Box& view) {
  // The bits of what agg::clip_line_segment returns.
  constexpr unsigned start_moved = 1;
  constexpr unsigned end_moved = 2;
  constexpr unsigned hidden = 4;
  const agg::rect_d box(view.low.x, view.low.y, view.high.x, view.high.y);
  std::vector<VisibleRun> runs;
  double travelled = 0;
  bool joined = false;  // whether the last run reaches the start of this segment
  bool whole = true;
  for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
    const std::optional<Pixel> from = within_reach(points[i - 1]);
    const std::optional<Pixel> to = within_reach(points[i % points.size()]);
    if (!from || !to) {
      joined = whole = false;
      continue;
    }
    Pixel a = *from;
    Pixel b = *to;
    const unsigned cut = agg::clip_line_segment(&a.x, &a.y, &b.x, &b.y, box);
    if ((cut & hidden) == 0) {
      if (!joined) runs.push_back({{a}, travelled + distance(*from, a)});
      runs.back().points.push_back(b);
    }
    joined = (cut & (hidden | end_moved)) == 0;
    whole = whole && joined && (cut & start_moved) == 0;
    travelled += distance(*from, *to);
  }
  if (closed && whole && !runs.empty()) runs.front().closed = true;
  return runs;
}

std::vector<Pixel> flatten_circle(Pixel centre, double radius, const Box& view) {
  if (!(radius > 0)) return {};
  CircleFlattener flattener{centre, std::min(radius, 1e300), view};
  // Starting from quadrants leaves a polygon that surrounds the view if the circle does.
  for (const double middle : {1, 3, 5, 7}) flattener.add_arc(middle * pi / 4, pi / 4);
  return std::move(flattener.points);
}

}  // namespace periapse
