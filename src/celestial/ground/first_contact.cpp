#include "celestial/ground/first_contact.hpp"

#include <algorithm>
#include <numeric>

#include "core/solve.hpp"

namespace periapse {
namespace {

class ContactSearch {
 public:
  struct End {
    double parameter = 0;
    double radius = 0;  // m
  };

  ContactSearch(const GroundTrack& track, const Relief& relief, double from)
      : track_(track), relief_(relief), from_(from) {}

  /// `top` is a radius that is known to clear the ground along the whole piece.
  [[nodiscard]] std::optional<double> between(End first, End last, double top) const {
    const double lowest = std::min(first.radius, last.radius);
    if (last.parameter <= from_ || lowest >= top) return std::nullopt;
    const double span = last.parameter - first.parameter;
    const double halfway = std::midpoint(first.parameter, last.parameter);
    const Vec3 position = track_.position(halfway);
    const End middle{halfway, length(position)};
    const double arc = std::max(turn_rate(first.radius), turn_rate(last.radius)) * span / 2;
    top = track_.datum + relief_.model()->ceiling(position / middle.radius, arc);
    const double depth = top - lowest;
    if (!(depth > 0)) return std::nullopt;
    // A model whose ceiling never closes in is still sampled as finely as the tolerance.
    const double extent = arc * middle.radius + std::abs(last.radius - first.radius);
    if (depth < track_.tolerance || extent < track_.tolerance / 8 || halfway == first.parameter ||
        halfway == last.parameter)
      return crossing(std::max(first.parameter, from_), last.parameter);
    const auto early = between(first, middle, top);
    return early ? early : between(middle, last, top);
  }

 private:
  /// Of its direction, over the ground. It is convex in 1 / r², so it is greatest at an end.
  [[nodiscard]] double turn_rate(double radius) const {
    return length(track_.momentum / (radius * radius) - track_.spin);
  }

  [[nodiscard]] std::optional<double> crossing(double first, double last) const {
    const auto gap = [this](double parameter) { return track_.gap(relief_, parameter); };
    const double after = gap(last);
    if (after >= 0) return std::nullopt;
    const double before = gap(first);
    return before <= 0 ? first : find_root(gap, first, before, last, after, 1e-12);
  }

  const GroundTrack& track_;
  const Relief& relief_;
  double from_;
};

}  // namespace

double GroundTrack::gap(const Relief& relief, double parameter) const {
  const Vec3 place = position(parameter);
  return length(place) - datum - relief.model()->at(normalized(place, {0, 0, 1})).height;
}

std::optional<double> first_contact(const GroundTrack& track, const Relief& relief, double start,
                                    double end, double from) {
  if (end <= std::max(start, from)) return std::nullopt;
  return ContactSearch(track, relief, from)
      .between({start, length(track.position(start))}, {end, length(track.position(end))},
               infinity);
}

std::optional<double> cast_at_ground(const Body& body, const Relief& relief, Vec3 origin,
                                     Vec3 direction) {
  constexpr double tolerance = 0.01;  // m
  if (!body.terrain.is_solid || !is_finite(origin) || !(length(direction) > 0)) return std::nullopt;
  const GroundTrack track{[&](double distance) { return origin + direction * distance; },
                          cross(origin, direction),
                          {},
                          body.radius,
                          tolerance};
  if (track.gap(relief, 0) <= 0) return 0;
  const double nearest = -dot(origin, direction);
  const auto half_chord = [&](double height) {
    const double radius = body.radius + height;
    return std::sqrt(std::max(0.0, radius * radius - dot(track.momentum, track.momentum)));
  };
  const double outer = half_chord(relief.highest());
  const double inner = half_chord(relief.model()->lowest());
  if (const auto falling = first_contact(track, relief, nearest - outer, nearest - inner, 0))
    return falling;
  if (inner > 0 && nearest > 0) return std::max(0.0, nearest - inner);
  return first_contact(track, relief, nearest + inner, nearest + outer, 0);
}

}  // namespace periapse
