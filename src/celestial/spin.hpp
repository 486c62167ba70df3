// Places and motion on a body that turns, and its pull.
#pragma once

#include "core/elementary.hpp"
#include "periapse/rotation.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// A position in the axes that turn with a body: x through zero longitude, z north.
struct BodyFixed {
  Vec3 position;
};

/// The unit vector toward a place, in the axes of `BodyFixed`.
inline Vec3 direction_of(double latitude, double longitude) {
  const auto north = elementary::sin_cos(latitude);
  const auto east = elementary::sin_cos(longitude);
  return {north.cos * east.cos, north.cos * east.sin, north.sin};
}

/// In rad, from a position in either the turning or the non-rotating axes.
inline double latitude_of(Vec3 position) {
  return elementary::atan2(position.z, length({position.x, position.y, 0}));
}

inline BodyFixed to_body_fixed(const Body& body, const SurfacePoint& point) {
  return {direction_of(point.latitude, point.longitude) * (body.radius + point.altitude)};
}

/// In rad/s.
inline Vec3 angular_velocity(const Body& body) {
  return {0, 0, body.rotation_period == 0 ? 0 : 2 * pi / body.rotation_period};
}

/// In m/s2, in the axes of `position`.
inline Vec3 gravity_at(const Body& body, Vec3 position) {
  const double radius = length(position);
  return position * (-body.mu / (radius * radius * radius));
}

/// From the body's non-rotating axes.
inline Rotation to_body_fixed(const Body& body, Time time) {
  return Rotation::about({0, 0, -body.rotation_at(time)});
}

/// A body's rotation at one instant.
class Spin {
 public:
  Spin(const Body& body, Time time)
      : turn_(elementary::sin_cos(body.rotation_at(time))), rate_(angular_velocity(body).z) {}

  [[nodiscard]] State state_of(BodyFixed point) const {
    const auto [x, y, z] = point.position;
    const Vec3 position{x * turn_.cos - y * turn_.sin, x * turn_.sin + y * turn_.cos, z};
    return {position, {-rate_ * position.y, rate_ * position.x, 0}};
  }

 private:
  elementary::SinCos turn_;
  double rate_;  // rad/s
};

}  // namespace periapse
