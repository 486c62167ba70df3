#include "core/elementary.hpp"

#include "core/series-inl.hpp"

namespace periapse::elementary {

namespace series = HWY_NAMESPACE;

SinCos sin_cos(double angle) {
  // pi/2 in three parts; the first two have 33 bits, so their products with the count are exact.
  constexpr double head = 0x1.921fb544p0;
  constexpr double middle = 0x1.0b4611a6p-34;
  constexpr double tail = 0x1.3198a2e037073p-69;
  if (!(std::abs(angle) < 1e6)) angle = std::isfinite(angle) ? std::fmod(angle, 2 * pi) : 0;
  const double quadrants = series::round_to_whole(angle * (2 / pi));
  const double x = ((angle - quadrants * head) - quadrants * middle) - quadrants * tail;
  const double sin = x - x * x * x * series::stumpff<3>(x * x);
  const double cos = 1 - x * x * series::stumpff<2>(x * x);
  switch (static_cast<int>(quadrants) & 3) {
    case 0:
      return {sin, cos};
    case 1:
      return {cos, -sin};
    case 2:
      return {-sin, -cos};
    default:
      return {-cos, sin};
  }
}

double atan2(double y, double x) { return series::arc_tangent(y, x); }

double log(double x) { return x > 0 ? series::logarithm(x, x - 1) : -infinity; }

double exp(double x) {
  constexpr double ln2_head = 0x1.62e42feep-1;
  constexpr double ln2_tail = 0x1.a39ef35793c76p-33;
  if (std::isnan(x)) return x;  // which has no whole number of octaves
  x = std::clamp(x, -800.0, 800.0);
  const double octaves = series::round_to_whole(x * std::numbers::log2e);
  const double rest = (x - octaves * ln2_head) - octaves * ln2_tail;
  const double square = rest * rest;
  const double higher = square * (series::stumpff<2>(-square) + rest * series::stumpff<3>(-square));
  return std::ldexp(1 + (rest + higher), static_cast<int>(octaves));
}

double asinh(double x) {
  const double excess = std::abs(x) + x * x / (1 + std::sqrt(1 + x * x));
  return std::copysign(series::logarithm(1 + excess, excess), x);
}

double sine_deficit(double x) {
  return std::abs(x) < pi / 2 ? x * x * x * series::stumpff<3>(x * x) : x - sin_cos(x).sin;
}

double sinh_excess(double x) {
  return std::abs(x) < pi / 2 ? x * x * x * series::stumpff<3>(-x * x) : (exp(x) - exp(-x)) / 2 - x;
}

double wrap_positive(double angle) {
  const double wrapped = std::fmod(angle, 2 * pi);
  if (wrapped >= 0) return wrapped;
  return wrapped + 2 * pi < 2 * pi ? wrapped + 2 * pi : 0;
}

}  // namespace periapse::elementary
