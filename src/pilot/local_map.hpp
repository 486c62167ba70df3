// A flat map of a body's surface, on which to lay out a route.
#pragma once

#include "core/elementary.hpp"

namespace periapse {

/// The azimuthal equidistant projection: distances and bearings from the origin are true. Points of
/// the map are in m, with y to the left of x, and z zero. Positions are body-fixed.
struct LocalMap {
  Vec3 origin;        // unit
  Vec3 x_axis;        // unit, and level there
  double radius = 1;  // m

  [[nodiscard]] Vec3 point_of(Vec3 position) const {
    const Vec3 bearing{dot(position, x_axis), dot(position, cross(origin, x_axis)), 0};
    return normalized(bearing, {1, 0, 0}) * (radius * elementary::angle_between(origin, position));
  }

  /// The unit vector toward a point of the map.
  [[nodiscard]] Vec3 direction_of(Vec3 point) const {
    const auto [sin, cos] = elementary::sin_cos(length(point) / radius);
    return origin * cos + normalized(x_axis * point.x + cross(origin, x_axis) * point.y) * sin;
  }

  /// The unit vector of the map along which something moves.
  [[nodiscard]] Vec3 track_of(Vec3 position, Vec3 velocity) const {
    return normalized(point_of(position + normalized(velocity)) - point_of(position), {1, 0, 0});
  }
};

void persist(auto& field, LocalMap& it) {
  field("origin", it.origin);
  field("x_axis", it.x_axis);
  field("radius", it.radius);
}

/// In rad, anticlockwise as seen from the tip of `axis`, from one vector across it to another.
inline double angle_about(Vec3 axis, Vec3 from, Vec3 to) {
  return elementary::atan2(dot(cross(from, to), axis),
                           dot(from, to) - dot(from, axis) * dot(to, axis));
}

}  // namespace periapse
