// Two points within a distance D, at a radius r, are within an angle D / r as seen from the centre.
// So they lie at nearly the same angle from the line where the planes cross, and the curves can be
// compared direction by direction.
#include "rails/conjunction.hpp"

#include <algorithm>
#include <array>

#include "core/elementary.hpp"

namespace periapse {
namespace {

// One call of `clear_until` stops at either of these.
constexpr int most_strides = 16;
constexpr double furthest_look = 1e7;  // s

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

/// In the plane of `a`, with `b` turned into it about the crossing, the difference of their inverse
/// radii is a constant and one sine wave. Returns the angles at which it is within `tolerance`.
std::optional<std::array<Range, 2>> arcs_of_equal_radius(const Path& a, const Path& b, Vec3 node,
                                                         double sense, double tolerance) {
  const Vec3 ours = a.eccentricity / a.semi_latus_rectum;
  const Vec3 theirs = b.eccentricity / b.semi_latus_rectum;
  const double along = dot(ours - theirs, node);
  const double across =
      dot(ours, cross(a.normal, node)) - sense * dot(theirs, cross(b.normal, node));
  const double amplitude = std::sqrt(along * along + across * across);
  const double mean = 1 / a.semi_latus_rectum - 1 / b.semi_latus_rectum;
  if (std::abs(mean) > amplitude + tolerance) return std::nullopt;
  const auto angle_of = [&](double level) {
    return elementary::atan2(std::sqrt(std::max(0.0, (amplitude - level) * (amplitude + level))),
                             level);
  };
  const double crest = elementary::atan2(across, along);
  const double first = angle_of(tolerance - mean);
  const double last = angle_of(-tolerance - mean);
  return {{{{crest - last, crest - first}, {crest + first, crest + last}}}};
}

/// Calls `use` on each piece of an arc that is within `width` of either crossing.
template <class Use>
void near_crossings(Range arc, double width, const Use& use) {
  if (width >= pi / 2) return use(arc);
  for (int half_turns = -2; half_turns <= 2; ++half_turns) {
    const Range piece{std::max(arc.low, pi * half_turns - width),
                      std::min(arc.high, pi * half_turns + width)};
    if (piece.low <= piece.high) use(piece);
  }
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

double modulo(double value, double modulus) {
  return value - modulus * std::floor(value / modulus);
}

/// The least whole k for which `start + k stride`, on a circle of length `circle`, is within
/// [0, width]. Where each lap first lands is the same problem on a circle as long as the stride, so
/// this is Euclid's algorithm.
double strides_to_land(double start, double stride, double circle, double width) {
  start = modulo(start, circle);
  stride = modulo(stride, circle);
  if (start <= width) return 0;
  if (stride > circle / 2) {
    start = circle + width - start;
    stride = circle - stride;
  }
  if (stride <= 0) return infinity;
  const double laps = 1 + strides_to_land(start - circle, -circle, stride, width);
  return std::ceil((laps * circle - start) / stride);
}

/// Neighbours on like ellipses, such as the pieces of a wreck, meet only when their mean longitudes
/// nearly do. A mean longitude is a function of the true one and of the eccentricity vector. Its
/// slopes are at most 1 / (1 - e)^2 along the first, and 2 + 3 e times that along the second.
Time next_alignment(const Path& a, const Path& b, double distance, Time from) {
  const double tilt = length(a.normal - b.normal);
  if (tilt > 0.1) return from;
  const double e = std::max(length(a.eccentricity), length(b.eccentricity));
  if (e > 0.9) return from;
  // Turning one plane into the other moves its eccentricity vector by at most e times the tilt.
  const double unlikeness = length(a.eccentricity - b.eccentricity) + e * tilt;
  const double apart = 2 * distance / std::min(a.periapsis, b.periapsis);  // in true longitude
  const double play = (apart + (2 + 3 * e) * unlikeness) / ((1 - e) * (1 - e)) + tilt * tilt;
  if (!(play < pi)) return from;
  const auto turns_of = [&](const Path& path) {
    return path.conic.time_since_periapsis(from) / path.conic.period();
  };
  const Vec3 ours = a.conic.terms().major;
  const Vec3 theirs = b.conic.terms().major;
  const double turns =
      elementary::atan2(dot(cross(ours, theirs), a.normal), dot(ours, theirs)) / (2 * pi) +
      turns_of(b) - turns_of(a);
  const double lead = 2 * pi * (turns - std::round(turns));
  const double rate = 2 * pi / b.conic.period() - 2 * pi / a.conic.period();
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

std::optional<Conjunction> Conjunction::between(const Path& a, const Path& b, double distance,
                                                Time from) {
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

  if (next_alignment(a, b, distance, from) == Time::never()) return std::nullopt;

  const double sense = dot(a.normal, b.normal) < 0 ? -1 : 1;
  const double tolerance =
      distance / (inner * inner) + slack * length(b.eccentricity) / b.semi_latus_rectum;
  const auto arcs = arcs_of_equal_radius(a, b, node, sense, tolerance);
  if (!arcs) return std::nullopt;
  if (!a.conic.is_closed() || !b.conic.is_closed()) return result;
  const Loop ours(a, node, 1);
  const Loop theirs(b, node, sense);
  const auto stretch = [](const Loop& loop, Range arc) {
    const auto [first, last] = std::minmax({loop.time_at(arc.low), loop.time_at(arc.high)});
    return Stretch{first - 1e-3, last - first + 2e-3};
  };
  for (const Range whole : *arcs) {
    near_crossings(whole, width, [&](Range arc) {
      result.windows_.push_back(
          {stretch(ours, arc), stretch(theirs, {arc.low - slack, arc.high + slack})});
    });
  }
  return result.windows_.empty() ? std::nullopt : std::optional(std::move(result));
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
    const double first = first_pass(a, window.ours);
    const double theirs = first_pass(b, window.theirs);
    // Two passes overlap if ours ends no sooner than theirs starts, nor later by their two lengths.
    const double turns =
        strides_to_land(first + window.ours.duration - theirs, our_period, their_period,
                        window.ours.duration + window.theirs.duration);
    const double ours = first + turns * our_period;
    soonest = std::min(soonest, std::max({ours, theirs, 0.0}));
  }
  return soonest < Time::limit ? from + soonest : Time::never();
}

Time Conjunction::clear_until(const Path& a, const Path& b, Time from, Time enough) const {
  Time time = from;
  for (int stride = 0; stride < most_strides; ++stride) {
    time = next_window(a, b, time);
    if (time < enough) time = next_alignment(a, b, distance_, time);
    if (time >= enough) break;
    const State ours = a.conic.state_at(time);
    const State theirs = b.conic.state_at(time);
    const State apart = ours - theirs;
    const double range = length(apart.position);
    if (range <= distance_) break;
    const Pull pull = relative_pull(a.conic.mu(), ours, a.periapsis, theirs, b.periapsis);
    const double wait = time_to_close(
        range - distance_, -dot(apart.position, apart.velocity) / range, pull.acceleration);
    time = time + std::min({wait, pull.lasts, Time::limit});
    if (time - from > furthest_look) break;
  }
  return time;
}

}  // namespace periapse
