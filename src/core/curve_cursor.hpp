// Reads a `KeyCurve` where it was last read, with no search.
#pragma once

#include "periapse/key_curve.hpp"
#include "periapse/math.hpp"

namespace periapse {

/// The cubic between two keys, or the level stretch beyond the first or the last.
struct CurveSegment {
  double low = infinity;  // it holds from here, up to but not at `high`
  double high = infinity;
  double level = 0;  // at `low`
  double scale = 0;  // the inverse of its length; 0 if it is level
  double linear = 0;
  double square = 0;
  double cube = 0;

  double operator()(double x) const {
    if (scale == 0) return level;
    const double t = (x - low) * scale;
    // Estrin's scheme: a step waits for several curves in turn, so their latency counts.
    return (level + t * linear) + (t * t) * (square + t * cube);
  }
};

/// `empty` is the value of a curve with no keys.
CurveSegment segment_at(const KeyCurve& curve, double x, double empty);

/// Gives the curve's own bits, whatever was read before. The curve must outlive it.
class CurveCursor {
 public:
  /// Of a curve with no keys.
  CurveCursor() : segment_{.low = -infinity, .level = 1} {}
  explicit CurveCursor(const KeyCurve& curve, double empty = 1) : curve_(&curve), empty_(empty) {}

  double operator()(double x) {
    if (!(x >= segment_.low && x < segment_.high) && curve_ != nullptr) [[unlikely]]
      segment_ = segment_at(*curve_, x, empty_);
    return segment_(x);
  }

 private:
  CurveSegment segment_;
  const KeyCurve* curve_ = nullptr;
  double empty_ = 1;
};

}  // namespace periapse
