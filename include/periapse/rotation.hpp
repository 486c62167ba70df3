// Rotations, poses and 3 by 3 matrices.
#pragma once

#include "periapse/math.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Held by columns; zero by default.
struct Mat3 {
  Vec3 x;
  Vec3 y;
  Vec3 z;

  static constexpr Mat3 diagonal(Vec3 d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
  static constexpr Mat3 outer(Vec3 a, Vec3 b) { return {a * b.x, a * b.y, a * b.z}; }

  [[nodiscard]] constexpr double trace() const { return x.x + y.y + z.z; }
  [[nodiscard]] constexpr Mat3 transposed() const {
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
  }

  /// The vector that this maps to `b`; zero if the matrix is singular.
  [[nodiscard]] constexpr Vec3 solve(Vec3 b) const {
    const double determinant = dot(x, cross(y, z));
    if (determinant == 0) return {};
    return Vec3{dot(b, cross(y, z)), dot(b, cross(z, x)), dot(b, cross(x, y))} / determinant;
  }
};

constexpr Vec3 operator*(const Mat3& m, Vec3 v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
constexpr Mat3 operator*(const Mat3& m, double scale) {
  return {m.x * scale, m.y * scale, m.z * scale};
}
constexpr Mat3 operator+(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Mat3 operator-(const Mat3& a, const Mat3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

/// A unit quaternion.
struct Rotation {
  Vec3 vector;
  double scalar = 1;

  /// About the direction of `turn`, by its length in radians.
  static Rotation about(Vec3 turn);
  /// The least rotation that takes the direction of `from` to that of `to`.
  static Rotation between(Vec3 from, Vec3 to);
  /// The inverse of `matrix`.
  static Rotation from_axes(const Mat3& axes);

  /// The inverse of `about`, at most half a turn.
  [[nodiscard]] Vec3 turn() const;
  [[nodiscard]] constexpr Rotation inverse() const { return {-vector, scalar}; }
  [[nodiscard]] Rotation normalized() const;
  [[nodiscard]] constexpr Mat3 matrix() const;
};

constexpr Vec3 operator*(const Rotation& r, Vec3 v) {
  const Vec3 twice = cross(r.vector, v) * 2;
  return v + twice * r.scalar + cross(r.vector, twice);
}

constexpr Mat3 Rotation::matrix() const {
  return {*this * Vec3{1, 0, 0}, *this * Vec3{0, 1, 0}, *this * Vec3{0, 0, 1}};
}

/// `b`, and then `a`.
constexpr Rotation operator*(const Rotation& a, const Rotation& b) {
  return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
          a.scalar * b.scalar - dot(a.vector, b.vector)};
}

/// Takes points from a frame to its parent's.
struct Pose {
  Vec3 position;
  Rotation rotation = {};

  [[nodiscard]] constexpr Pose inverse() const {
    return {-(rotation.inverse() * position), rotation.inverse()};
  }
};

constexpr Vec3 operator*(const Pose& pose, Vec3 point) {
  return pose.position + pose.rotation * point;
}
constexpr Pose operator*(const Pose& a, const Pose& b) {
  return {a * b.position, a.rotation * b.rotation};
}

}  // namespace periapse
