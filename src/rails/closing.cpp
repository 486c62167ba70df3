#include "rails/closing.hpp"

#include <algorithm>
#include <utility>

namespace periapse {

Pull relative_pull(double mu, const State& a, double a_periapsis, const State& b,
                   double b_periapsis) {
  // Neither falls below half its radius for a while, or below its periapsis ever.
  Pull sum;
  double inner = infinity;
  for (const auto& [state, periapsis] : {std::pair{a, a_periapsis}, {b, b_periapsis}}) {
    const double half = length(state.position) / 2;
    const double floor = std::max(half, periapsis);
    const double pull = mu / (floor * floor);
    sum.acceleration += pull;
    if (half > periapsis) {
      sum.lasts = std::min(sum.lasts, time_to_close(half, length(state.velocity), pull));
    }
    inner = std::min(inner, floor);
  }
  // Neighbours feel only the tide, for as long as they stay neighbours.
  const State apart = a - b;
  const double furthest = 2 * length(apart.position) + 10;
  if (furthest > 0.2 * inner) return sum;
  // The line between them stays outside 0.9 of that radius, whose cube is over 0.7.
  const double tide = 2 * mu * furthest / (0.7 * inner * inner * inner);
  return {tide, std::min(sum.lasts, time_to_close(furthest - length(apart.position),
                                                  length(apart.velocity), tide))};
}

}  // namespace periapse
