// Branch and bound on time. About an interval's middle, the relative path stays within A h^2 / 2 of
// its tangent line, so an interval whose tangent is far enough away needs no closer look.
#include "orbit/closest_approach.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "core/solve.hpp"

namespace periapse {
namespace {

struct Interval {
  Time middle;
  double half_width;   // s
  double lower_bound;  // m, on the distance within it

  /// For a heap with the most promising on top. Bounds of 0 tie, and each standard library would
  /// break a tie its own way, so the earlier goes first.
  friend bool operator<(const Interval& a, const Interval& b) {
    return a.lower_bound != b.lower_bound ? a.lower_bound > b.lower_bound : a.middle > b.middle;
  }
};

/// A lower bound on a conic's radius within `reach` seconds of being at `state`.
double least_radius(const Conic& conic, const State& state, double reach) {
  // Above half its radius it feels at most four times the pull.
  const double radius = length(state.position);
  const double fall =
      length(state.velocity) * reach + 2 * conic.mu() * reach * reach / (radius * radius);
  return std::max(conic.periapsis(), fall < radius / 2 ? radius - fall : 0);
}

double greatest_pull(const Conic& conic, double least_radius) {
  return conic.mu() / (least_radius * least_radius);
}

/// Two neighbours about one body feel only the difference of its pull, at most 2 mu d / r^3. That
/// makes a pair in formation cheap. Infinite if they may drift too far apart for the bound to hold.
double tidal_pull(const Conic& a, const Conic& b, const State& apart, double radius, double reach) {
  const double inner = 0.9 * radius;  // the line between them stays outside this
  const double gradient = 2 * a.mu() / (inner * inner * inner);
  const double mismatch = std::abs(a.mu() - b.mu()) / (radius * radius);
  const double slack = 1 - gradient * reach * reach / 2;
  const double furthest =
      (length(apart.position) + length(apart.velocity) * reach + mismatch * reach * reach / 2) /
      slack;
  return slack > 0 && furthest < 0.2 * radius ? gradient * furthest + mismatch : infinity;
}

struct Sample {
  State relative;
  double acceleration = 0;  // a bound, within the reach asked for
};

Sample sample(const RelativeMotion& motion, Time time, double reach) {
  Sample result;
  State inner_apart;
  double inner_pull = 0;
  double inner_radius = infinity;
  for (const bool adding : {true, false}) {
    for (bool first = true; const Conic& conic : adding ? motion.added : motion.subtracted) {
      const State state = conic.state_at(time);
      const double radius = least_radius(conic, state, reach);
      result.relative = adding ? result.relative + state : result.relative - state;
      (first ? inner_pull : result.acceleration) += greatest_pull(conic, radius);
      if (std::exchange(first, false)) {
        inner_apart = adding ? state : inner_apart - state;
        inner_radius = std::min(inner_radius, radius);
      }
    }
  }
  if (!motion.added.empty() && !motion.subtracted.empty()) {
    inner_pull = std::min(inner_pull, tidal_pull(motion.added[0], motion.subtracted[0], inner_apart,
                                                 inner_radius, reach));
  }
  result.acceleration += inner_pull;
  return result;
}

double distance_to_tangent(const State& relative, double reach) {
  const double speed_square = dot(relative.velocity, relative.velocity);
  const double nearest =
      speed_square > 0 ? -dot(relative.position, relative.velocity) / speed_square : 0;
  return length(relative.position + relative.velocity * std::clamp(nearest, -reach, reach));
}

/// Walks downhill from `near` to where the range rate is zero, or to an end.
Separation polish(const RelativeMotion& motion, Time start, Time end, Separation near) {
  const auto range_rate = [&](double offset) {
    const State relative = motion.state_at(near.time + offset);
    return dot(relative.position, relative.velocity);
  };
  const double at_near = range_rate(0);
  const double limit = (at_near < 0 ? end : start) - near.time;
  double offset = 0;
  double at_offset = at_near;
  while (offset != limit && at_offset * at_near > 0) {
    offset = std::copysign(std::min(2 * std::abs(offset) + 1e-3, std::abs(limit)), limit);
    at_offset = range_rate(offset);
  }
  if (at_offset * at_near < 0) offset = find_root(range_rate, 0, at_near, offset, at_offset, 1e-9);
  const Time time = std::clamp(near.time + offset, start, end);
  const double distance = length(motion.state_at(time).position);
  return distance < near.distance ? Separation{time, distance} : near;
}

}  // namespace

State RelativeMotion::state_at(Time time) const {
  State state;
  for (const Conic& conic : added) state = state + conic.state_at(time);
  for (const Conic& conic : subtracted) state = state - conic.state_at(time);
  return state;
}

Separation least_separation(const RelativeMotion& motion, Time start, Time end, Separation known) {
  Separation best = known;
  const auto consider = [&](Time time, const State& relative) {
    if (length(relative.position) < best.distance) best = {time, length(relative.position)};
  };
  const auto could_improve = [&](double bound) {
    return bound < best.distance * (1 - 1e-5) - 1e-3;
  };
  std::priority_queue<Interval> open;
  const auto examine = [&](Time middle, double reach) {
    const auto [relative, acceleration] = sample(motion, middle, reach);
    consider(middle, relative);
    const double bound =
        std::max(0.0, distance_to_tangent(relative, reach) - acceleration * reach * reach / 2);
    if (could_improve(bound) && reach > 1e-9) open.push({middle, reach, bound});
  };
  for (const Time time : {start, end}) consider(time, motion.state_at(time));
  examine(start + (end - start) / 2, (end - start) / 2);
  while (!open.empty() && could_improve(open.top().lower_bound)) {
    const Interval interval = open.top();
    open.pop();
    const double quarter = interval.half_width / 2;
    examine(interval.middle - quarter, quarter);
    examine(interval.middle + quarter, quarter);
  }
  return best.distance < known.distance ? polish(motion, start, end, best) : known;
}

}  // namespace periapse
