// Places on a conic, apart from their timing.
#pragma once

#include "periapse/conic.hpp"

namespace periapse {

/// Half the eccentric anomaly as its sine and cosine, or half the hyperbolic one as sinh and cosh.
/// A conic is a quadratic in these, so arcs are bisected and bounded with no trigonometry.
struct Anomaly {
  double sine = 0;
  double cosine = 1;

  /// The mirror image about the major axis.
  Anomaly operator-() const { return {-sine, cosine}; }
};

/// A point in units of the conic's major and minor vectors, multiplied by its weight.
struct WeightedPoint {
  double major = 0;
  double minor = 0;
  double weight = 1;
};

/// 1 for an ellipse and -1 for a hyperbola: cosine^2 + curvature sine^2 = 1.
inline double curvature(const Conic& conic) { return conic.is_closed() ? 1 : -1; }

/// Where the outbound leg reaches `radius`, or the apsis that comes nearest to it.
Anomaly anomaly_at_radius(const Conic& conic, double radius);

Anomaly anomaly_at_time(const Conic& conic, Time time);

/// The angle from the periapsis to `direction`, about the conic's normal, in [-pi, pi].
double true_anomaly_toward(const Conic& conic, Vec3 direction);

/// Where the conic lies in `direction` from its focus, if it ever does.
std::optional<Anomaly> anomaly_toward(const Conic& conic, Vec3 direction);

/// On an ellipse, the turn from `b` to `a`.
inline Anomaly difference(Anomaly a, Anomaly b) {
  return {a.sine * b.cosine - a.cosine * b.sine, a.cosine * b.cosine + a.sine * b.sine};
}

/// Negative on the inbound leg.
double time_from_periapsis(const Conic& conic, Anomaly anomaly);

/// Half-way between two places less than a revolution apart.
inline Anomaly midpoint(const Conic& conic, Anomaly a, Anomaly b) {
  const double sum = std::sqrt(2 + 2 * (a.cosine * b.cosine + curvature(conic) * a.sine * b.sine));
  return {(a.sine + b.sine) / sum, (a.cosine + b.cosine) / sum};
}

/// Where the tangents at `a` and `b` meet: the middle control point of that arc as a rational
/// quadratic Bezier curve. The weight is positive below half a revolution.
inline WeightedPoint tangent_meeting(const Conic& conic, Anomaly a, Anomaly b) {
  const double weight = a.cosine * b.cosine + curvature(conic) * a.sine * b.sine;
  return {conic.terms().gap * weight - 2 * a.sine * b.sine, a.cosine * b.sine + a.sine * b.cosine,
          weight};
}

inline WeightedPoint point_at(const Conic& conic, Anomaly a) {
  return {conic.terms().gap - 2 * a.sine * a.sine, 2 * a.sine * a.cosine, 1};
}

inline Vec3 position_at(const Conic& conic, Anomaly a) {
  const WeightedPoint point = point_at(conic, a);
  return conic.terms().major * point.major + conic.terms().minor * point.minor;
}

}  // namespace periapse
