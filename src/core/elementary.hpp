// Transcendental functions whose bits do not depend on the processor. The C library picks its code
// by instruction set, so nothing that reaches a world's state may call it. Errors are 1 to 2 ulp.
#pragma once

#include "periapse/math.hpp"

namespace periapse::elementary {

struct SinCos {
  double sin = 0;
  double cos = 1;
};

SinCos sin_cos(double angle);
double atan2(double y, double x);
double log(double x);
double exp(double x);
double asinh(double x);
inline double pow(double base, double exponent) { return exp(exponent * log(base)); }

/// x - sin x and sinh x - x, without the cancellation near zero.
double sine_deficit(double x);
double sinh_excess(double x);

/// The angle in [0, pi] between two vectors; 0 if either is zero.
inline double angle_between(Vec3 a, Vec3 b) { return atan2(length(cross(a, b)), dot(a, b)); }

/// The same direction, in [0, 2 pi).
double wrap_positive(double angle);

}  // namespace periapse::elementary
