#pragma once

#include <optional>

#include "periapse/lines.hpp"

namespace periapse::viewer {

struct Size {
  int width = 0;  // px
  int height = 0;

  friend bool operator==(const Size&, const Size&) = default;
};

/// A place on the screen, in px from the top left corner.
struct Pixel {
  double x = 0;
  double y = 0;
};

inline double distance(Pixel a, Pixel b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// A camera with its axes worked out. Positions are from the focus, in non-rotating axes.
struct Lens {
  Camera camera;
  Vec3 forward;
  Vec3 right;
  Vec3 up;
  double focal_length;  // px

  explicit Lens(const Camera& own = {.eye = {1, 0, 0}})
      : camera(own),
        forward(normalized(own.target - own.eye)),
        right(normalized(cross(forward, own.up))),
        up(cross(right, forward)),
        focal_length(own.height / 2.0 / std::tan(own.vertical_fov / 2)) {}

  [[nodiscard]] Size size() const { return {camera.width, camera.height}; }
  [[nodiscard]] double depth(Vec3 position) const { return dot(position - camera.eye, forward); }

  /// None behind the near plane.
  [[nodiscard]] std::optional<Pixel> project(Vec3 position) const {
    const double ahead = depth(position);
    if (!(ahead >= camera.near_plane)) return std::nullopt;
    const Vec3 offset = (position - camera.eye) * (focal_length / ahead);
    return Pixel{camera.width / 2.0 + dot(offset, right), camera.height / 2.0 - dot(offset, up)};
  }

  [[nodiscard]] Vec3 unproject(const LineVertex& vertex) const {
    const Vec3 aside =
        right * (vertex.x - camera.width / 2.0) + up * (camera.height / 2.0 - vertex.y);
    return camera.eye + (forward + aside / focal_length) * vertex.depth;
  }

  [[nodiscard]] bool shows(Pixel pixel) const {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= camera.width && pixel.y <= camera.height;
  }

  /// How many px something of this size spans there.
  [[nodiscard]] double pixels(double metres, Vec3 position) const {
    return metres * focal_length / length(position - camera.eye);
  }

  /// Whether any of a sphere may be in view.
  [[nodiscard]] bool may_see(Vec3 centre, double radius) const {
    const auto is_within = [&](Vec3 axis, double extent) {
      const double slope = extent / 2 / focal_length;
      return std::abs(dot(centre - camera.eye, axis)) - depth(centre) * slope <
             radius * std::sqrt(1 + slope * slope);
    };
    return is_within(right, camera.width) && is_within(up, camera.height);
  }
};

}  // namespace periapse::viewer
