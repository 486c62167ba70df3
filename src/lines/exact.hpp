#pragma once

#include "lines/arc_span.hpp"
#include "lines/pen.hpp"

namespace periapse {

void draw_exact(const ConicArc& arc, const ArcSpan& span, const Frustum& frustum,
                const LineOptions& options, Pen& pen);

}  // namespace periapse
