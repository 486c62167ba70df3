// Bounds on how soon a gap can close, for searches that must not step over a meeting.
#pragma once

#include "periapse/math.hpp"

namespace periapse {

/// The least time in which a gap closes, at `speed` now and with at most `acceleration`. After h,
/// the distance is at least its projection on the present line of sight, and so the gap is at least
/// gap - speed h - acceleration h^2 / 2.
inline double time_to_close(double gap, double speed, double acceleration) {
  if (gap <= 0) return 0;
  const double root = std::sqrt(speed * speed + 2 * acceleration * gap);
  return speed > 0 ? 2 * gap / (speed + root)
                   : (acceleration > 0 ? (root - speed) / acceleration : infinity);
}

/// A bound on a relative acceleration.
struct Pull {
  double acceleration = 0;  // m/s2
  double lasts = infinity;  // s for which it holds
};

/// For one thing in free fall. Its periapsis is in m from the centre.
Pull own_pull(double mu, const State& state, double periapsis);

/// For two things in free fall about one body. Each periapsis is in m from the centre.
Pull relative_pull(double mu, const State& a, double a_periapsis, const State& b,
                   double b_periapsis);

}  // namespace periapse
