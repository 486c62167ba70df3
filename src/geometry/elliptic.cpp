// The integrals are Carlson's symmetric forms, by duplication: B. C. Carlson, "Numerical
// computation of real or complex elliptic integrals", Numerical Algorithms 10 (1995).
#include "geometry/elliptic.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse::elliptic {
namespace {

/// The series that end the duplication err by the sixth power of this.
constexpr double tolerance = 2e-3;

Vec3 roots_of(Vec3 v) { return {std::sqrt(v.x), std::sqrt(v.y), std::sqrt(v.z)}; }
double sum_of_pairs(Vec3 v) { return v.x * v.y + v.y * v.z + v.z * v.x; }
double product(Vec3 v) { return v.x * v.y * v.z; }
Vec3 shifted(Vec3 v, double shift) { return {v.x + shift, v.y + shift, v.z + shift}; }

double carlson_rf(Vec3 v) {
  double mean = (v.x + v.y + v.z) / 3;
  while (length(shifted(v, -mean)) > tolerance * mean) {
    const double shift = sum_of_pairs(roots_of(v));
    v = shifted(v, shift) / 4;
    mean = (mean + shift) / 4;
  }
  const Vec3 spread = shifted(-v, mean) / mean;
  const double e2 = sum_of_pairs(spread);
  const double e3 = product(spread);
  return (1 - e2 / 10 + e3 / 14 + e2 * e2 / 24 - 3 * e2 * e3 / 44) / std::sqrt(mean);
}

double rj_series(Vec3 spread) {
  const double p = -(spread.x + spread.y + spread.z) / 2;
  const double xyz = product(spread);
  const double e2 = sum_of_pairs(spread) - 3 * p * p;
  const double e3 = xyz + 2 * e2 * p + 4 * p * p * p;
  const double e4 = (2 * xyz + e2 * p + 3 * p * p * p) * p;
  const double e5 = xyz * p * p;
  return 1 - 3 * e2 / 14 + e3 / 6 + 9 * e2 * e2 / 88 - 3 * e4 / 22 - 9 * e2 * e3 / 52 + 3 * e5 / 26;
}

/// `p` is no less than any of `v`, so Carlson's RC is an arctangent.
double carlson_rj(Vec3 v, double p) {
  const double root_of_gaps = std::sqrt(std::max(product(shifted(-v, p)), 0.0));
  double mean = (v.x + v.y + v.z + 2 * p) / 5;
  double weight = 1;
  double sum = 0;
  while (length(shifted(v, -mean)) > tolerance * mean) {
    const Vec3 roots = roots_of(v);
    const double divisor = product(shifted(roots, std::sqrt(p)));
    const double tangent = root_of_gaps * weight * std::sqrt(weight) / divisor;
    sum += weight / divisor * (tangent > 0 ? elementary::atan2(tangent, 1) / tangent : 1);
    const double shift = sum_of_pairs(roots);
    v = shifted(v, shift) / 4;
    p = (p + shift) / 4;
    mean = (mean + shift) / 4;
    weight /= 4;
  }
  return 6 * sum + weight * rj_series(shifted(-v, mean) / mean) / (mean * std::sqrt(mean));
}

Vec3 carlson_arguments(const Jacobi& at) { return {at.cn * at.cn, at.dn * at.dn, 1}; }

}  // namespace

/// Landen's descending transformation, in a form with no subtraction, so that cn and dn keep their
/// relative precision however small they are. Each level about squares the modulus.
Jacobi jacobi(double u, double complement) {
  if (!(complement < 1 - 1e-15)) {
    const auto [sin, cos] = elementary::sin_cos(u);
    return {sin, cos, 1};
  }
  const double mean = (1 + complement) / 2;
  const Jacobi lower = jacobi(u * mean, std::sqrt(complement) / mean);
  const Vec3 unit = normalized({lower.sn, lower.cn * lower.dn * mean, 0});
  return {unit.x, unit.y, length({unit.x * complement, unit.y, 0})};
}

double argument(const Jacobi& at) { return at.sn * carlson_rf(carlson_arguments(at)); }

double third_kind_deficit(const Jacobi& at, double n) {
  const double term = n * at.sn * at.sn;
  return term == 0 ? 0 : term * at.sn / 3 * carlson_rj(carlson_arguments(at), 1 + term);
}

}  // namespace periapse::elliptic
