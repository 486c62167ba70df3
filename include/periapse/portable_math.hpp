// For a host that works out commands, and wants the same bits on every processor: the C library
// picks its code by instruction set. Errors are 1 to 2 ulp.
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

}  // namespace portable
}  // namespace periapse
