#pragma once

#include "core/elementary.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// A position in the axes that turn with a body: x through zero longitude, z north.
struct BodyFixed {
  Vec3 position;
};

inline BodyFixed to_body_fixed(const Body& body, const SurfacePoint& point) {
  const auto latitude = elementary::sin_cos(point.latitude);
  const auto longitude = elementary::sin_cos(point.longitude);
  return {Vec3{latitude.cos * longitude.cos, latitude.cos * longitude.sin, latitude.sin} *
          (body.radius + point.altitude)};
}

/// A body's rotation at one instant.
class Spin {
 public:
  Spin(const Body& body, Time time)
      : turn_(elementary::sin_cos(body.rotation_at(time))),
        rate_(body.rotation_period == 0 ? 0 : 2 * pi / body.rotation_period) {}

  [[nodiscard]] Vec3 angular_velocity() const { return {0, 0, rate_}; }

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
