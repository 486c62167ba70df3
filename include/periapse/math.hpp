// Vectors and angles. Everything is SI, in doubles, right-handed, with z north.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

namespace [[gnu::visibility("default")]] periapse {

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double standard_gravity = 9.80665;   // m/s2
inline constexpr double standard_pressure = 101'325;  // Pa

constexpr double to_radians(double degrees) { return degrees * (pi / 180); }
constexpr double to_degrees(double radians) { return radians * (180 / pi); }

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr Vec3 operator*(double scale, Vec3 a) { return a * scale; }
constexpr Vec3 operator/(Vec3 a, double scale) { return {a.x / scale, a.y / scale, a.z / scale}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// The unit vector along `a`, or `fallback` if `a` has no direction.
inline Vec3 normalized(Vec3 a, Vec3 fallback = {}) {
  const double size = length(a);
  return size > 0 ? a / size : fallback;
}

/// A unit vector across the unit vector `a`: eastward, if `a` points away from a body's centre.
inline Vec3 any_perpendicular(Vec3 a) { return normalized(cross({0, 0, 1}, a), {0, 1, 0}); }

inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// Motion relative to a body's centre, in axes that do not rotate.
struct State {
  Vec3 position;  // m
  Vec3 velocity;  // m/s

  friend constexpr bool operator==(const State&, const State&) = default;
};

constexpr State operator+(const State& a, const State& b) {
  return {a.position + b.position, a.velocity + b.velocity};
}

constexpr State operator-(const State& a, const State& b) {
  return {a.position - b.position, a.velocity - b.velocity};
}

}  // namespace periapse
