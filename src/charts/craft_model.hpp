#pragma once

#include "geometry/raster.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// A craft as triangles, in its own frame.
struct CraftModel {
  struct Piece {
    Mesh mesh;
    Pose pose;
    PartIndex part;
    Colour colour;
  };

  /// With this many segments round a circle.
  CraftModel(const Craft& craft, std::uint32_t segments);

  std::vector<Piece> pieces;
  std::vector<Piece> shells;  // of fairings
  Bounds bounds;
};

/// The brightness of a surface, from 0.42 to about 1, under a lamp above the viewer's left.
inline double light_on(const Raster::Sample& sample) {
  const Vec3 normal = normalized({sample.normal[0], sample.normal[1], sample.normal[2]});
  return 0.42 + 0.62 * std::max(0.0, dot(normal, normalized({-0.45, 0.4, 0.8})));
}

}  // namespace periapse
