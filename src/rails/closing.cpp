#include "rails/closing.hpp"

#include <algorithm>

namespace periapse {

namespace {

/// It does not fall below half its radius for a while, or below its periapsis ever.
double floor_under(const State& state, double periapsis) {
  return std::max(length(state.position) / 2, periapsis);
}

}  // namespace

Pull own_pull(double mu, const State& state, double periapsis) {
  const double floor = floor_under(state, periapsis);
  const double pull = mu / (floor * floor);
  return {pull, floor > periapsis ? time_to_close(floor, length(state.velocity), pull) : infinity};
}

Pull relative_pull(double mu, const State& a, double a_periapsis, const State& b,
                   double b_periapsis) {
  const Pull ours = own_pull(mu, a, a_periapsis);
  const Pull theirs = own_pull(mu, b, b_periapsis);
  const Pull sum{ours.acceleration + theirs.acceleration, std::min(ours.lasts, theirs.lasts)};
  const double inner = std::min(floor_under(a, a_periapsis), floor_under(b, b_periapsis));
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
