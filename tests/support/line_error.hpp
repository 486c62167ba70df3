// An independent measure of how far drawn lines are from their conics. It shares no code with the
// tessellator: it has its own camera, and samples the curve densely through `Conic::state_at`.
#pragma once

#include "periapse/lines.hpp"

namespace periapse::testing {

struct LineError {
  double curve_to_line = 0;  // px: the worst visible point of the curve
  double line_to_curve = 0;  // px: the worst vertex or middle of a segment
  std::size_t segments = 0;
};

/// The reference polyline is itself within this of the curve, in px.
inline constexpr double line_error_resolution = 0.004;

/// `arc` was curve number `curve` when `lines` were drawn. An open arc must have an end.
LineError measure_line_error(const Camera& camera, const ConicArc& arc, const Tessellator& lines,
                             std::size_t curve = 0);

}  // namespace periapse::testing
