#pragma once

#include "periapse/rotation.hpp"

namespace periapse {

/// About `turn`, by a hair less than its length: the Cayley map, which needs no trigonometry.
inline Rotation cayley(Vec3 turn) {
  const double scale = 1 / std::sqrt(1 + dot(turn, turn) / 4);
  return {turn * (scale / 2), scale};
}

/// The spin halfway through a step of Euler's equations, by the implicit midpoint rule. With the
/// attitude turned by `cayley` of this, a free body keeps its momentum and its energy to rounding.
/// All is in the body's frame.
inline Vec3 midpoint_spin(const Mat3& inertia, const Mat3& inverse, Vec3 spin, Vec3 torque,
                          double duration) {
  const Vec3 driven = spin + inverse * torque * (duration / 2);
  Vec3 middle = driven;
  for (int round = 0; round < 12; ++round) {
    const Vec3 next = driven - inverse * cross(middle, inertia * middle) * (duration / 2);
    const Vec3 change = next - middle;
    middle = next;
    // Each round gains a factor of the step's turn, so this is the error of the last but one.
    if (dot(change, change) * duration * duration <= 1e-24) break;
  }
  return middle;
}

/// Of one kilogram at `point`, about the origin.
inline Mat3 point_inertia(Vec3 point) {
  return Mat3::diagonal(Vec3{1, 1, 1} * dot(point, point)) - Mat3::outer(point, point);
}

inline Mat3 inverse_of(const Mat3& matrix) {
  const auto& [x, y, z] = matrix;
  const Mat3 rows{cross(y, z), cross(z, x), cross(x, y)};
  return rows.transposed() * (1 / dot(x, rows.x));
}

}  // namespace periapse
