// For a host that works out commands, and wants the same bits on every processor: the C library
// picks its code by instruction set. Errors are a few ulp.
#pragma once

namespace [[gnu::visibility("default")]] periapse {
namespace portable {

struct SinCos {
  double sin;
  double cos;
};

SinCos sin_cos(double angle);
double exp(double x);
double log(double x);
double atan2(double y, double x);
/// These two take a number outside [-1, 1] for the nearer end.
double asin(double x);
double acos(double x);
double sinh(double x);
double atanh(double x);

}  // namespace portable
}  // namespace periapse
