#include "periapse/portable_math.hpp"

#include "core/elementary.hpp"

namespace periapse::portable {

SinCos sin_cos(double angle) {
  const auto [sin, cos] = elementary::sin_cos(angle);
  return {sin, cos};
}

double exp(double x) { return elementary::exp(x); }
double log(double x) { return elementary::log(x); }
double atan2(double y, double x) { return elementary::atan2(y, x); }

}  // namespace periapse::portable
