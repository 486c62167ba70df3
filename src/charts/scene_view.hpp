#pragma once

#include "charts/canvas.hpp"
#include "periapse/rotation.hpp"

namespace periapse {

/// An orthographic view. Points are in metres from the scene's vessel, in non-rotating axes.
struct SceneView {
  Rotation turn;     // to the view's axes: x right, y up and z toward the viewer
  Pixel origin;      // where the vessel is
  double scale = 1;  // px/m
  Box box;           // the part of the canvas that it fills

  [[nodiscard]] Pixel pixel(Vec3 point) const {
    const Vec3 seen = turn * point;
    return origin + Pixel{seen.x * scale, -seen.y * scale};
  }
  /// In m: no two points in view are further apart.
  [[nodiscard]] double diagonal() const { return distance(box.low, box.high) / scale; }
};

}  // namespace periapse
