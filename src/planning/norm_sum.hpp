// Minimises a sum of the lengths of vectors that depend smoothly on a few dozen variables.
//
// The total of a route's burns is such a sum. Its minimum lies where several of them are exactly
// zero, at kinks that defeat a method for smooth functions.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/task.hpp"
#include "periapse/math.hpp"

namespace periapse::routing {

struct NormSum {
  struct Term {
    Vec3 value;
    bool is_limit = false;  // it costs its x where that is positive, and nothing elsewhere
  };
  using Terms = std::vector<Term>;

  struct Range {
    double low = -infinity;
    double high = infinity;
  };

  /// Always the same number of terms, in m/s; none where the variables have no meaning.
  std::function<std::optional<Terms>(std::span<const double>)> terms;
  /// One for each variable. Each starts at 0, and is scaled so that the terms bend over about 1.
  std::vector<Range> ranges;
  double work = 0;  // of one call of `terms`
};

double total_of(const NormSum::Terms& terms);

/// The variables at a local minimum, or the best that `most_steps` reach.
///
/// This is the prox-linear method with second-order corrections: Fletcher, "Second order
/// corrections for non-differentiable optimization" (1982). Each step linearises inside the norms,
/// and solves that convex problem, with a damping term as in Levenberg and Marquardt's method.
Task<std::vector<double>> minimise(const NormSum& problem, int most_steps);

}  // namespace periapse::routing
