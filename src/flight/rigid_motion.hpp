#pragma once

#include "periapse/rotation.hpp"

namespace periapse {

/// About `turn`, by a hair less than its length: the Cayley map, which needs no trigonometry.
inline Rotation cayley(Vec3 turn) {
  const double scale = 1 / std::sqrt(1 + dot(turn, turn) / 4);
  return {turn * (scale / 2), scale};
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
