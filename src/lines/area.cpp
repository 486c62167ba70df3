#include "lines/area.hpp"

#include <algorithm>
#include <utility>

namespace periapse {
namespace {

/// The area of the triangle, in px^2. A middle point beyond either end, as at the tip of an orbit
/// seen edge-on, makes no triangle, so its overshoot counts as height.
double triangle_area(const ClipPoint& start, const ClipPoint& middle, const ClipPoint& end) {
  const ScreenPoint a = project(start);
  const ScreenPoint b = project(end);
  const double height_square = square_distance(project(middle), a, b);
  const double base_square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
  return std::sqrt(height_square * std::max(base_square, height_square)) / 2;
}

}  // namespace

void AreaRefiner::assess(std::uint32_t index, const Curve& curve, const Frustum& frustum,
                         double tolerance) {
  Knot& start = knots_[index];
  const Knot& end = knots_[start.next];
  const double stray = curve.stray(start.parameter, end.parameter);
  // By its bounds, not its ends: a span with both ends off the screen may yet swing across it.
  start.is_culled = frustum.excludes(start.point, end.point, stray);
  const double nearest = std::min(start.point.depth, end.point.depth) - stray;
  const double stray_pixels = stray * frustum.magnification() / std::max(nearest, frustum.near());
  const double step = end.parameter - start.parameter;
  if (start.is_culled || stray_pixels < tolerance / 16 || step < 1e-15) return;

  const auto at = [&](double share) {
    return frustum.position(curve.point(start.parameter + share * step));
  };
  const ClipPoint middle = at(0.5);
  const double limit = tolerance * tolerance;
  // Three points say little about a span that may stray far, or that reaches behind the camera.
  constexpr double trusted_pixels = 16;
  const bool trusted = stray_pixels < trusted_pixels && nearest > frustum.near() / 2;
  double area =
      trusted ? triangle_area(start.point, middle, end.point)
              : std::max(stray_pixels * stray_pixels, stray_pixels > tolerance ? 2 * limit : 0);
  if (trusted && area <= limit && stray_pixels > tolerance) {
    // On an S-bend the middle lies on the chord, but the quarter points do not.
    area = std::max(triangle_area(start.point, at(0.25), end.point),
                    triangle_area(start.point, at(0.75), end.point));
  }
  if (!(area > limit)) return;
  candidates_.push_back({area, index, middle});
  std::push_heap(candidates_.begin(), candidates_.end());
}

void AreaRefiner::draw(const Curve& curve, const Frustum& frustum, const LineOptions& options,
                       Pen& pen) {
  knots_ = {{0, frustum.position(curve.point(0)), 1}, {1, frustum.position(curve.point(1)), 0}};
  candidates_.clear();
  assess(0, curve, frustum, options.tolerance);
  while (!candidates_.empty() && knots_.size() < options.point_budget) {
    std::pop_heap(candidates_.begin(), candidates_.end());
    const Candidate chosen = candidates_.back();
    candidates_.pop_back();
    const auto added = static_cast<std::uint32_t>(knots_.size());
    const std::uint32_t next = std::exchange(knots_[chosen.knot].next, added);
    knots_.push_back(
        {(knots_[chosen.knot].parameter + knots_[next].parameter) / 2, chosen.middle, next});
    assess(chosen.knot, curve, frustum, options.tolerance);
    assess(added, curve, frustum, options.tolerance);
  }
  for (const Knot* knot = knots_.data(); knot->next != 0; knot = &knots_[knot->next]) {
    if (knot->is_culled) {
      pen.lift();
    } else {
      pen.segment(frustum, knot->point, knots_[knot->next].point);
    }
  }
}

}  // namespace periapse
