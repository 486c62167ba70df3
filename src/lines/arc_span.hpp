#pragma once

#include "orbit/anomaly.hpp"
#include "periapse/lines.hpp"

namespace periapse {

/// The two ends of an arc, with its times solved. On an ellipse, `last` has the sign that puts it
/// at most one revolution after `first`.
struct ArcSpan {
  Anomaly first;
  Anomaly last;
  bool is_whole = false;

  explicit ArcSpan(const ConicArc& arc);
};

/// An arc as a curve whose parameter is even in the anomaly.
class ConicCurve final : public Curve {
 public:
  /// `arc` must outlive the curve.
  ConicCurve(const ConicArc& arc, const ArcSpan& span);

  [[nodiscard]] Vec3 point(double parameter) const override;
  [[nodiscard]] double stray(double from, double to) const override;

 private:
  const ConicArc* arc_;
  double first_;  // half the anomaly
  double sweep_;  // likewise
  double major_length_;
  double minor_length_;
};

}  // namespace periapse
