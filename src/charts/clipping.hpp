// Cuts shapes down to what a view can show, so that the work of drawing them is bounded by the
// size of the view and not by their own.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "charts/canvas.hpp"

namespace periapse {

/// Limits each coordinate to 10^12 px, where a double still resolves 10^-4 px. None for a NaN.
std::optional<Pixel> within_reach(Pixel point);

/// An unbroken stretch of a polyline.
struct VisibleRun {
  std::vector<Pixel> points;
  double start = 0;     // the distance along the whole polyline, which places the dashes
  bool closed = false;  // only if the whole of a closed polyline is in view
};

/// The stretches of a polyline inside `view`. A NaN breaks the line.
std::vector<VisibleRun> clip_polyline(std::span<const Pixel> points, bool closed, const Box& view);

/// A polygon that follows the circle to a fiftieth of a pixel inside `view`, and coarsely outside.
std::vector<Pixel> flatten_circle(Pixel centre, double radius, const Box& view);

}  // namespace periapse
