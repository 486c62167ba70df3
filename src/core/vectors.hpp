// Vectors as three separate numbers, such as pitch, yaw and roll.
#pragma once

#include <algorithm>

#include "periapse/math.hpp"

namespace periapse {

constexpr Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

inline double sum_of_sizes(Vec3 a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); }

inline Vec3 clamp_each(Vec3 a, double limit) {
  return {std::clamp(a.x, -limit, limit), std::clamp(a.y, -limit, limit),
          std::clamp(a.z, -limit, limit)};
}

}  // namespace periapse
