// Small numerical solvers, for planning rather than for hot loops.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "periapse/math.hpp"

namespace periapse {

/// A root of `f` between `a` and `b`, where its values `at_a` and `at_b` differ in sign.
/// Chandrupatla, Advances in Engineering Software 28 (1997): bisection with inverse interpolation.
double find_root(const std::function<double(double)>& f, double a, double at_a, double b,
                 double at_b, double tolerance);

/// A local minimum of `f` between `a` and `b`, by golden section.
double find_minimum(const std::function<double(double)>& f, double a, double b, double tolerance);

/// For an `f` with several minima: the best of `samples` values, `step` apart from 0, refined
/// between its neighbours. Of equal values the first is kept.
double scan_for_minimum(const std::function<double(double)>& f, double step, int samples,
                        double tolerance);

using Point2 = std::array<double, 2>;

/// A local minimum near `start`, by Nelder and Mead's simplex, whose first edges are `steps`.
/// `f` may be infinite where it has no meaning.
Point2 find_minimum(const std::function<double(Point2)>& f, Point2 start, Point2 steps);

/// None where it has no meaning. Unused components are zero.
using Residual = std::function<std::optional<Vec3>(Vec3)>;

/// The point near `start` where `residual` is within `tolerance` of zero, by damped Gauss-Newton
/// steps of least length. Derivatives are differences over `probe`.
std::optional<Vec3> find_zero(const Residual& residual, Vec3 start, double probe, double tolerance);

}  // namespace periapse
