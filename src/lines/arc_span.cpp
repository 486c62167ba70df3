#include "lines/arc_span.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {

ArcSpan::ArcSpan(const ConicArc& arc) : first(anomaly_at_time(arc.conic, arc.start)), last(first) {
  const bool closed = arc.conic.is_closed();
  const double duration = std::clamp(arc.end, arc.start, Time(1e20)) - arc.start;
  is_whole = closed && duration >= arc.conic.period();
  if (!is_whole) last = anomaly_at_time(arc.conic, arc.start + duration);
  if (!closed) return;
  // Where the ends coincide to rounding, only the duration tells no way from all the way round.
  const Anomaly turn = difference(last, first);
  const bool wrong_sign = std::abs(turn.sine) > 1e-7
                              ? turn.sine < 0
                              : (turn.cosine > 0) == (duration > arc.conic.period() / 2);
  if (wrong_sign) last = {-last.sine, -last.cosine};
}

ConicCurve::ConicCurve(const ConicArc& arc, const ArcSpan& span)
    : arc_(&arc),
      major_length_(length(arc.conic.terms().major)),
      minor_length_(length(arc.conic.terms().minor)) {
  if (arc.conic.is_closed()) {
    const Anomaly turn = difference(span.last, span.first);
    first_ = elementary::atan2(span.first.sine, span.first.cosine);
    sweep_ = elementary::atan2(std::abs(turn.sine), turn.cosine);
  } else {
    first_ = elementary::asinh(span.first.sine);
    sweep_ = elementary::asinh(span.last.sine) - first_;
  }
}

Vec3 ConicCurve::point(double parameter) const {
  const double half = first_ + sweep_ * parameter;
  Anomaly anomaly;
  if (arc_->conic.is_closed()) {
    const auto [sin, cos] = elementary::sin_cos(half);
    anomaly = {sin, cos};
  } else {
    anomaly.sine = half + elementary::sinh_excess(half);
    anomaly.cosine = std::sqrt(1 + anomaly.sine * anomaly.sine);
  }
  return arc_->centre + position_at(arc_->conic, anomaly);
}

double ConicCurve::stray(double from, double to) const {
  // The second derivative by anomaly is the position from the conic's middle.
  double furthest = major_length_;
  if (!arc_->conic.is_closed()) {
    const double outer =
        2 * std::max(std::abs(first_ + sweep_ * from), std::abs(first_ + sweep_ * to));
    const double sinh = outer + elementary::sinh_excess(outer);
    furthest = major_length_ * (1 + sinh) + minor_length_ * sinh;
  }
  const double half_step = sweep_ * (to - from);
  return furthest * half_step * half_step / 2;
}

}  // namespace periapse
