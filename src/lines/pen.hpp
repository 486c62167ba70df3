#pragma once

#include <vector>

#include "lines/frustum.hpp"

namespace periapse {

/// Collects the runs of one curve after another.
class Pen {
 public:
  std::vector<LineVertex> vertices;
  std::vector<LineRun> runs;

  void begin_curve(std::uint32_t curve);
  /// On a `closed` curve, a run that ends at the start is joined to the one that begins there.
  void end_curve(bool closed);

  /// Starts a run at `point`, unless one is under way: then it is there already.
  void put_down(ScreenPoint point);
  void line_to(ScreenPoint point) {
    vertices.push_back({static_cast<float>(point.x), static_cast<float>(point.y),
                        1 / static_cast<float>(point.z)});
  }
  /// Says that the curve goes on out of sight.
  void lift();

  /// Draws the visible part of a straight segment that follows the last one.
  void segment(const Frustum& frustum, const ClipPoint& from, const ClipPoint& to);

 private:
  std::uint32_t curve_ = 0;
  std::size_t first_run_ = 0;
  bool is_down_ = false;
  bool was_lifted_ = false;
  bool start_is_visible_ = false;
};

}  // namespace periapse
