// Elliptic functions and integrals, with the same bits on every processor. The modulus k is given
// by its complement, k' = sqrt(1 - k^2), which keeps its digits where k is all but 1.
#pragma once

namespace periapse::elliptic {

struct Jacobi {
  double sn = 0;
  double cn = 1;
  double dn = 1;
};

/// `complement` is in (0, 1].
Jacobi jacobi(double u, double complement);

/// The u in [-K, K] at which the functions have these values: the integral of the first kind.
double argument(const Jacobi& at);

/// The integral of n sn^2 / (1 + n sn^2) from 0 to that u, for n >= 0: u less the integral of the
/// third kind.
double third_kind_deficit(const Jacobi& at, double n);

}  // namespace periapse::elliptic
