// Arithmetic that carries a gradient along with each value, by the chain rule.
#pragma once

#include "periapse/terrain.hpp"

namespace periapse {

constexpr Elevation operator+(const Elevation& a, const Elevation& b) {
  return {a.height + b.height, a.gradient + b.gradient};
}
constexpr Elevation operator-(const Elevation& a, const Elevation& b) {
  return {a.height - b.height, a.gradient - b.gradient};
}
constexpr Elevation operator*(const Elevation& a, double scale) {
  return {a.height * scale, a.gradient * scale};
}
constexpr Elevation operator*(const Elevation& a, const Elevation& b) {
  return {a.height * b.height, a.gradient * b.height + b.gradient * a.height};
}
constexpr Elevation operator/(const Elevation& a, const Elevation& b) {
  const double ratio = a.height / b.height;
  return {ratio, (a.gradient - b.gradient * ratio) / b.height};
}
constexpr Elevation& operator+=(Elevation& a, const Elevation& b) { return a = a + b; }

/// Without the vertical part of a gradient that was taken in space.
constexpr Elevation on_sphere(const Elevation& a, Vec3 up) {
  return {a.height, a.gradient - up * dot(a.gradient, up)};
}

/// A bell of the share of its squared radius: 1 in the middle, and level at 0 from the rim outward.
constexpr double bell(double share) { return share < 1 ? (1 - share) * (1 - share) : 0; }

/// `bell`, at `offset` from its middle.
constexpr Elevation bell_at(Vec3 offset, double radius) {
  const double share = dot(offset, offset) / (radius * radius);
  if (share >= 1) return {};
  return {bell(share), offset * (-4 * (1 - share) / (radius * radius))};
}

/// The least and the most that `bell` is within `distance` of a place `apart` from its middle.
struct BellRange {
  double least = 0;
  double most = 0;

  constexpr BellRange(double apart, double distance, double radius) {
    const double nearest = apart > distance ? (apart - distance) / radius : 0;
    const double farthest = (apart + distance) / radius;
    least = bell(farthest * farthest);
    most = bell(nearest * nearest);
  }
};

}  // namespace periapse
