#include "periapse/portable_math.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse::portable {
namespace {

/// The square root of 1 - x^2, without the cancellation near 1.
double other_leg(double x) { return std::sqrt(std::max((1 - x) * (1 + x), 0.0)); }

}  // namespace

SinCos sin_cos(double angle) {
  const auto [sin, cos] = elementary::sin_cos(angle);
  return {sin, cos};
}

double exp(double x) { return elementary::exp(x); }
double log(double x) { return elementary::log(x); }
double atan2(double y, double x) { return elementary::atan2(y, x); }
double asin(double x) { return atan2(x, other_leg(x)); }
double acos(double x) { return atan2(other_leg(x), x); }
double sinh(double x) { return x + elementary::sinh_excess(x); }
double atanh(double x) { return elementary::asinh(x / std::sqrt((1 - x) * (1 + x))); }

}  // namespace periapse::portable
