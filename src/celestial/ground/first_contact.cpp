#include "celestial/ground/first_contact.hpp"

#include <algorithm>

#include "core/solve.hpp"

namespace periapse {
namespace {

/// Marches over a grid of samples, in strides that the ceiling proves to be clear.
class ContactSearch {
 public:
  ContactSearch(const GroundTrack& track, const Relief& relief, double start, double end)
      : track_(track),
        relief_(relief),
        start_(start),
        end_(end),
        spacing_(std::max(track.spacing, (end - start) * 1e-12)) {}

  [[nodiscard]] std::optional<double> after(double from) const {
    const double count = std::ceil((end_ - start_) / spacing_);
    double index = std::max(0.0, std::floor((from - start_) / spacing_));
    Sample first = sample_at(std::max(from, start_));
    double stride = std::ceil((count - index) / 8);
    while (index < count) {
      stride = std::clamp(stride, 1.0, count - index);
      const Sample last = sample_at(std::min(start_ + (index + stride) * spacing_, end_));
      const Margin margin = margin_between(first, last);
      const bool is_clear = !(margin.gap < 0);
      if (!is_clear && stride == 1) {
        if (const auto contact = crossing(first.parameter, last.parameter)) return contact;
      }
      if (is_clear || stride == 1) {
        index += stride;
        first = last;
      }
      stride = std::floor(stride * margin.next_stride() + (is_clear ? 0.5 : 0));
    }
    return std::nullopt;
  }

 private:
  struct Sample {
    double parameter = 0;
    double radius = 0;  // m
    Vec3 up;
  };

  /// In m, of one stride.
  struct Margin {
    double gap = 0;  // over the ceiling; negative if the stride is not proved clear
    double arc = 0;  // from its middle to its ends
    double fall = 0;

    /// As a share of this one. It only guesses, from how a ceiling usually grows with its region.
    [[nodiscard]] double next_stride() const {
      constexpr double ceiling_grade = 1.3;
      constexpr double caution = 0.77;
      const double looseness = ceiling_grade * arc;
      const double cost = looseness + fall + 1e-9;
      if (gap < 0) return std::clamp(caution * (gap + cost) / cost, 0.2, 0.6);
      return std::clamp(caution * (gap + looseness) / cost, 0.1, 3.0);
    }
  };

  [[nodiscard]] Sample sample_at(double parameter) const {
    const Vec3 position = track_.position(parameter);
    const double radius = length(position);
    return {parameter, radius, position / radius};
  }

  /// A curve lies within half its length of the middle of its chord.
  [[nodiscard]] Margin margin_between(const Sample& first, const Sample& last) const {
    const double arc = std::max(turn_rate(first.radius), turn_rate(last.radius)) *
                       (last.parameter - first.parameter) / 2;
    const Vec3 middle = (first.up + last.up) / 2;
    const double ceiling = relief_.model()->ceiling(normalized(middle, first.up),
                                                    arc + std::max(0.0, 1 - length(middle)));
    const double lowest = std::min(first.radius, last.radius);
    return {lowest - track_.datum - ceiling, arc * lowest, first.radius - lowest};
  }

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
  double start_;
  double end_;
  double spacing_;  // never so fine that the samples could not be counted
};

}  // namespace

double GroundTrack::gap(const Relief& relief, double parameter) const {
  const Vec3 place = position(parameter);
  return length(place) - datum - relief.model()->at(normalized(place, {0, 0, 1})).height;
}

std::optional<double> first_contact(const GroundTrack& track, const Relief& relief, double start,
                                    double end, double from) {
  if (end <= std::max(start, from)) return std::nullopt;
  return ContactSearch(track, relief, start, end).after(from);
}

std::optional<double> cast_at_ground(const Body& body, const Relief& relief, Vec3 origin,
                                     Vec3 direction) {
  constexpr double spacing = 0.01;  // m
  if (!body.terrain.is_solid || !is_finite(origin) || !(length(direction) > 0)) return std::nullopt;
  const GroundTrack track{[&](double distance) { return origin + direction * distance; },
                          cross(origin, direction),
                          {},
                          body.radius,
                          spacing};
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
