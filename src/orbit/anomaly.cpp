#include "orbit/anomaly.hpp"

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

double true_anomaly_toward(const Conic& conic, Vec3 direction) {
  return elementary::atan2(dot(direction, normalized(conic.terms().minor)),
                           dot(direction, normalized(conic.terms().major)));
}

std::optional<Anomaly> anomaly_toward(const Conic& conic, Vec3 direction) {
  const auto half = elementary::sin_cos(true_anomaly_toward(conic, direction) / 2);
  // tan(E / 2) = sqrt(|1 - e| / (1 + e)) tan(true anomaly / 2), and likewise tanh(H / 2).
  const double sine = std::sqrt(conic.terms().gap) * half.sin;
  const double cosine = std::sqrt(1 + conic.eccentricity()) * half.cos;
  const double square = cosine * cosine + curvature(conic) * sine * sine;
  if (square <= 0) return std::nullopt;
  return Anomaly{sine / std::sqrt(square), cosine / std::sqrt(square)};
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
