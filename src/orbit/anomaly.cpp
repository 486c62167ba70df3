#include "orbit/anomaly.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {

Anomaly anomaly_at_radius(const Conic& conic, double radius) {
  const double rise = radius / length(conic.terms().major) - conic.terms().gap;
  if (rise <= 0) return {0, 1};
  const double span = 2 * conic.eccentricity();
  if (conic.is_closed() && rise >= span) return {1, 0};
  const double square = rise / span;
  return {std::sqrt(square), std::sqrt(1 - curvature(conic) * square)};
}

double time_from_periapsis(const Conic& conic, Anomaly anomaly) {
  const bool closed = conic.is_closed();
  const double angle = 2 * (closed ? elementary::atan2(anomaly.sine, anomaly.cosine)
                                   : elementary::asinh(anomaly.sine));
  const double excess = closed ? elementary::sine_deficit(angle) : elementary::sinh_excess(angle);
  const double mean = conic.terms().gap * angle + conic.eccentricity() * excess;
  return mean / (2 * pi) * std::abs(conic.terms().period);
}

}  // namespace periapse
