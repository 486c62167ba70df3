#include "periapse/rotation.hpp"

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

Vec3 Rotation::turn() const {
  const double angle = 2 * elementary::atan2(length(vector), std::abs(scalar));
  return periapse::normalized(vector) * (scalar < 0 ? -angle : angle);
}

Rotation Rotation::normalized() const {
  const double size = std::sqrt(dot(vector, vector) + scalar * scalar);
  return size > 0 ? Rotation{vector / size, scalar / size} : Rotation{};
}

Mat3 Rotation::matrix() const {
  return {*this * Vec3{1, 0, 0}, *this * Vec3{0, 1, 0}, *this * Vec3{0, 0, 1}};
}

}  // namespace periapse
