#include "lines/pen.hpp"

#include <algorithm>

namespace periapse {

void Pen::begin_curve(std::uint32_t curve) {
  curve_ = curve;
  first_run_ = runs.size();
  was_lifted_ = false;
  start_is_visible_ = false;
}

void Pen::put_down(ScreenPoint point) {
  if (is_down_) return;
  is_down_ = true;
  start_is_visible_ = start_is_visible_ || !was_lifted_;
  runs.push_back({curve_, static_cast<std::uint32_t>(vertices.size()), 0});
  line_to(point);
}

void Pen::lift() {
  if (is_down_) runs.back().count = static_cast<std::uint32_t>(vertices.size()) - runs.back().first;
  is_down_ = false;
  was_lifted_ = true;
}

void Pen::end_curve(bool closed) {
  const bool joins = closed && is_down_ && start_is_visible_ && runs.size() > first_run_ + 1;
  if (joins) vertices.pop_back();
  lift();
  if (!joins) return;
  const LineRun last = runs.back();
  runs.pop_back();
  std::rotate(vertices.data() + runs[first_run_].first, vertices.data() + last.first,
              vertices.data() + vertices.size());
  runs[first_run_].count += last.count;
  for (LineRun& run : std::span(runs).subspan(first_run_ + 1)) run.first += last.count;
}

void Pen::segment(const Frustum& frustum, const ClipPoint& from, const ClipPoint& to) {
  const Frustum::Clearances of_from = frustum.clearances(from);
  const Frustum::Clearances of_to = frustum.clearances(to);
  double enter = 0;
  double leave = 1;
  for (std::size_t plane = 0; plane < Frustum::plane_count; ++plane) {
    const double a = of_from[plane];
    const double b = of_to[plane];
    if (a >= 0 && b >= 0) continue;
    if (a < 0) enter = b < 0 ? 1 : std::max(enter, a / (a - b));
    if (b < 0) leave = a < 0 ? 0 : std::min(leave, a / (a - b));
  }
  if (enter > 0 || leave <= enter) lift();
  if (leave <= enter) return;
  if (!is_down_) put_down(project(from * (1 - enter) + to * enter));
  line_to(project(leave == 1 ? to : from * (1 - leave) + to * leave));
  if (leave < 1) lift();
}

}  // namespace periapse
