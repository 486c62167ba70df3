#include "periapse/rotation.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {

Rotation Rotation::about(Vec3 turn) {
  const auto half = elementary::sin_cos(length(turn) / 2);
  return {periapse::normalized(turn) * half.sin, half.cos};
}

Rotation Rotation::between(Vec3 from, Vec3 to) {
  const Vec3 axis = cross(periapse::normalized(from), periapse::normalized(to));
  const Vec3 pole = length(axis) > 1e-12 ? periapse::normalized(axis)
                                         : any_perpendicular(periapse::normalized(from));
  return about(pole * elementary::angle_between(from, to));
}

/// Shepperd's method: the largest of the four components is the one found directly.
Rotation Rotation::from_axes(const Mat3& axes) {
  const auto [x, y, z] = axes;
  const Vec3 skew{y.z - z.y, z.x - x.z, x.y - y.x};
  const double trace = axes.trace();
  const double largest = std::max({trace, x.x, y.y, z.z});
  const double lead = 1 + 2 * largest - trace;
  if (largest == trace) return Rotation{skew, lead}.normalized();
  if (largest == x.x) return Rotation{{lead, x.y + y.x, x.z + z.x}, skew.x}.normalized();
  if (largest == y.y) return Rotation{{x.y + y.x, lead, y.z + z.y}, skew.y}.normalized();
  return Rotation{{x.z + z.x, y.z + z.y, lead}, skew.z}.normalized();
}

Vec3 Rotation::turn() const {
  const double angle = 2 * elementary::atan2(length(vector), std::abs(scalar));
  return periapse::normalized(vector) * (scalar < 0 ? -angle : angle);
}

Rotation Rotation::normalized() const {
  const double size = std::sqrt(dot(vector, vector) + scalar * scalar);
  return size > 0 ? Rotation{vector / size, scalar / size} : Rotation{};
}

}  // namespace periapse
