// Two points within a distance D, at a radius r, are within an angle D / r as seen from the centre.
// So they lie at nearly the same angle from the line where the planes cross, and the curves can be
// compared direction by direction.
#include "rails/conjunction.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr std::size_t most_arcs = 32;
constexpr int most_passes = 2000;  // of the timing filter, in one call
constexpr int most_strides = 16;

struct Range {
  double low;
  double high;
};

/// One curve, by the angle from the crossing line.
struct Loop {
  const Path& path;
  double periapsis_angle;
  double sense;  // -1 if the angle runs against its motion

  Loop(const Path& own, Vec3 node, double direction)
      : path(own),
        periapsis_angle(direction *
                        elementary::atan2(dot(own.conic.terms().major, cross(own.normal, node)),
                                          dot(own.conic.terms().major, node))),
        sense(direction) {}

  [[nodiscard]] Range radii(Range arc) const {
    const double half = (arc.high - arc.low) / 2;
    const double off = std::abs(std::remainder(arc.low + half - periapsis_angle, 2 * pi));
    const auto radius_at = [&](double anomaly) {
      const double divisor =
          1 + length(path.eccentricity) * elementary::sin_cos(std::clamp(anomaly, 0.0, pi)).cos;
      return divisor > 0 ? path.semi_latus_rectum / divisor : infinity;
    };
    return {radius_at(off - half), radius_at(off + half)};
  }

  /// For an ellipse: seconds after the periapsis, growing with the angle along its motion.
  [[nodiscard]] double time_at(double angle) const {
    const double anomaly = sense * (angle - periapsis_angle);
    const double turns = std::round(anomaly / (2 * pi));
    const auto [sin, cos] = elementary::sin_cos(anomaly / 2 - pi * turns);
    const double eccentric =
        2 * elementary::atan2(std::sqrt(path.periapsis) * sin, std::sqrt(path.apoapsis) * cos);
    const double mean = eccentric - length(path.eccentricity) * elementary::sin_cos(eccentric).sin;
    return (turns + mean / (2 * pi)) * path.conic.period();
  }
};

/// Halves the arcs, and drops those where the radii cannot match, while that still pays.
std::vector<Range> narrow_down(const Loop& a, const Loop& b, std::vector<Range> arcs, double slack,
                               double distance) {
  const auto cannot_meet = [&](Range arc) {
    const Range ours = a.radii(arc);
    const Range theirs = b.radii({arc.low - slack, arc.high + slack});
    return ours.low > theirs.high + distance || theirs.low > ours.high + distance;
  };
  std::erase_if(arcs, cannot_meet);
  while (!arcs.empty() && arcs.size() <= most_arcs / 2 && arcs[0].high - arcs[0].low > 4 * slack) {
    std::vector<Range> halves;
    for (const auto [low, high] : arcs)
      halves.insert(halves.end(), {{low, (low + high) / 2}, {(low + high) / 2, high}});
    std::erase_if(halves, cannot_meet);
    arcs = std::move(halves);
  }
  std::vector<Range> joined;
  for (const Range arc : arcs) {
    if (joined.empty() || joined.back().high != arc.low) joined.push_back(arc);
    joined.back().high = arc.high;
  }
  return joined;
}

/// For the usual pair, whose planes are well apart: the radii at the two crossings, with no angles.
bool misses_at_crossings(const Path& a, const Path& b, Vec3 node, double width, double distance) {
  return std::ranges::all_of(std::array{node, -node}, [&](Vec3 direction) {
    const auto radii = [&](const Path& path) {
      const double divisor = 1 + dot(path.eccentricity, direction);
      const double play = length(path.eccentricity) * width;
      return Range{divisor + play > 0 ? path.semi_latus_rectum / (divisor + play) : infinity,
                   divisor - play > 0 ? path.semi_latus_rectum / (divisor - play) : infinity};
    };
    return radii(a).low > radii(b).high + distance || radii(b).low > radii(a).high + distance;
  });
}

/// Neighbours on like circles meet only when their mean longitudes do.
Time next_alignment(const Path& a, const Path& b, double distance, Time from) {
  const double wobble = length(a.eccentricity) + length(b.eccentricity);
  const double tilt = length(a.normal - b.normal);
  if (wobble > 0.1 || tilt > 0.1) return from;
  // A true anomaly is within 2.2 e of the mean one, both now and at the meeting.
  const double play = 4.4 * wobble + tilt * tilt + 2 * distance / a.periapsis;
  const Vec3 ours = a.conic.state_at(from).position;
  const Vec3 theirs = b.conic.state_at(from).position;
  const double rate = 2 * pi / b.conic.period() - 2 * pi / a.conic.period();
  const double lead = elementary::atan2(dot(cross(ours, theirs), a.normal), dot(ours, theirs));
  if (std::abs(lead) <= play) return from;
  const double wait = (elementary::wrap_positive(rate > 0 ? -lead : lead) - play) / std::abs(rate);
  return wait < Time::limit ? from + wait : Time::never();
}

}  // namespace

Path::Path(const Conic& own)
    : conic(own),
      periapsis(own.periapsis()),
      apoapsis(own.apoapsis()),
      semi_latus_rectum(periapsis * (1 + own.eccentricity())),
      normal(own.normal()),
      eccentricity(normalized(own.terms().major) * own.eccentricity()) {}

double time_to_close(double gap, double speed, double acceleration) {
  if (gap <= 0) return 0;
  const double root = std::sqrt(speed * speed + 2 * acceleration * gap);
  return speed > 0 ? 2 * gap / (speed + root)
                   : (acceleration > 0 ? (root - speed) / acceleration : infinity);
}

Pull relative_pull(double mu, const State& a, double a_periapsis, const State& b,
                   double b_periapsis) {
  // Neither falls below half its radius for a while, or below its periapsis ever.
  Pull sum;
  double inner = infinity;
  for (const auto& [state, periapsis] : {std::pair{a, a_periapsis}, {b, b_periapsis}}) {
    const double half = length(state.position) / 2;
    const double floor = std::max(half, periapsis);
    sum.acceleration += mu / (floor * floor);
    if (half > periapsis)
      sum.lasts =
          std::min(sum.lasts, time_to_close(half, length(state.velocity), mu / (floor * floor)));
    inner = std::min(inner, floor);
  }
  // Neighbours feel only the tide, for as long as they stay neighbours.
  const State apart = a - b;
  const double furthest = 2 * length(apart.position) + 10;
  const double tide = 2 * mu * furthest / (0.7 * inner * inner * inner);
  if (furthest > 0.2 * inner) return sum;
  return {tide, std::min(sum.lasts, time_to_close(furthest - length(apart.position),
                                                  length(apart.velocity), tide))};
}

std::optional<Conjunction> Conjunction::between(const Path& a, const Path& b, double distance) {
  if (a.periapsis > b.apoapsis + distance || b.periapsis > a.apoapsis + distance)
    return std::nullopt;
  Conjunction result;
  result.distance_ = distance;
  const double inner = std::max(a.periapsis, b.periapsis) - distance;
  if (inner < 4 * distance || std::min(a.periapsis, b.periapsis) < 1e-6 * inner) return result;

  const Vec3 crossing = cross(a.normal, b.normal);
  const Vec3 node = length(crossing) > 1e-12 ? normalized(crossing) : any_perpendicular(a.normal);
  // Beyond this angle from the crossings, one is too far out of the other's plane.
  const double width =
      std::min(pi / 2, pi / 2 * distance / (inner * std::max(length(crossing), 1e-300)));
  // How far their angles from the crossing can differ, with room for the sign of either.
  const double slack = 4 * distance / inner;
  if (width < pi / 2 && misses_at_crossings(a, b, node, width + slack, distance))
    return std::nullopt;

  const Loop ours(a, node, 1);
  const Loop theirs(b, node, dot(a.normal, b.normal) < 0 ? -1 : 1);
  const std::vector<Range> arcs =
      narrow_down(ours, theirs, {{-width, width}, {pi - width, pi + width}}, slack, distance);
  if (arcs.empty()) return std::nullopt;
  if (!a.conic.is_closed() || !b.conic.is_closed()) return result;
  const auto stretch = [](const Loop& loop, Range arc) {
    const auto [first, last] = std::minmax({loop.time_at(arc.low), loop.time_at(arc.high)});
    return Stretch{first - 1e-3, last - first + 2e-3};
  };
  for (const Range arc : arcs)
    result.windows_.push_back(
        {stretch(ours, arc), stretch(theirs, {arc.low - slack, arc.high + slack})});
  return result;
}

Time Conjunction::next_window(const Path& a, const Path& b, Time from) const {
  if (windows_.empty()) return from;
  const double our_period = a.conic.period();
  const double their_period = b.conic.period();
  // The start of the first pass that has not ended yet, in seconds after `from`.
  const auto first_pass = [&](const Path& path, Stretch stretch) {
    const double start = stretch.start - path.conic.time_since_periapsis(from);
    return start -
           path.conic.period() * std::floor((start + stretch.duration) / path.conic.period());
  };
  double soonest = infinity;
  for (const Window& window : windows_) {
    double ours = first_pass(a, window.ours);
    double theirs = first_pass(b, window.theirs);
    for (int pass = 0; pass < most_passes && std::max(ours, theirs) < soonest; ++pass) {
      const double early = theirs - (ours + window.ours.duration);
      const double late = ours - (theirs + window.theirs.duration);
      if (early <= 0 && late <= 0) break;
      if (early > 0) ours += our_period * (early <= our_period ? 1 : std::ceil(early / our_period));
      if (late > 0)
        theirs += their_period * (late <= their_period ? 1 : std::ceil(late / their_period));
    }
    soonest = std::min(soonest, std::max({ours, theirs, 0.0}));
  }
  return soonest < Time::limit ? from + soonest : Time::never();
}

Time Conjunction::clear_until(const Path& a, const Path& b, Time from) const {
  Time time = from;
  for (int stride = 0; stride < most_strides; ++stride) {
    time = next_window(a, b, time);
    if (time != Time::never()) time = next_alignment(a, b, distance_, time);
    if (time == Time::never()) break;
    const State ours = a.conic.state_at(time);
    const State theirs = b.conic.state_at(time);
    const State apart = ours - theirs;
    const double range = length(apart.position);
    if (range <= distance_) break;
    const Pull pull = relative_pull(a.conic.mu(), ours, a.periapsis, theirs, b.periapsis);
    const double wait = time_to_close(
        range - distance_, -dot(apart.position, apart.velocity) / range, pull.acceleration);
    time = time + std::min({wait, pull.lasts, Time::limit});
    if (time - from > 1e7) break;
  }
  return time;
}

}  // namespace periapse
