#pragma once

#include "lines/arc_span.hpp"
#include "lines/pen.hpp"

namespace periapse {

/// Draws the visible parts of an arc, within the tolerance by a proved bound.
void draw_exact(const ConicArc& arc, const ArcSpan& span, const Frustum& frustum,
                const LineOptions& options, Pen& pen);

}  // namespace periapse
