// The six views from which a drag cube is measured.
#pragma once

#include "geometry/enclosure.hpp"
#include "geometry/raster.hpp"
#include "periapse/drag_cube.hpp"

namespace periapse {

/// A tree's solid components as triangles, with the box that the views frame.
struct BakeSubject {
  std::vector<std::pair<Mesh, Pose>> meshes;
  Bounds box;
  int resolution;

  BakeSubject(std::span<const Component> tree, const BakeOptions& options);
};

/// What a viewer far out along one axis sees. From the sides, z is up; from the ends, y is.
class FaceView {
 public:
  static constexpr double standoff = 0.1;  // m from the box to the eye's plane

  /// Faces count +x, -x, +y, -y, +z, -z.
  FaceView(const BakeSubject& subject, std::size_t face);

  [[nodiscard]] double side() const { return std::max(extent_.x, extent_.y); }  // m
  [[nodiscard]] double range() const { return extent_.z + 2 * standoff; }       // m

  [[nodiscard]] bool covers(int column, int row) const { return raster_.at(column, row).tag != 0; }
  /// Whether the pixel is covered, or is in a hole.
  [[nodiscard]] bool outlines(int column, int row) const {
    return covers(column, row) || enclosure_.encloses(column, row);
  }
  /// Of a covered pixel: the cosine of the surface with the view.
  [[nodiscard]] double slope(int column, int row) const;
  /// Of a covered pixel: m from the eye's plane.
  [[nodiscard]] double depth(int column, int row) const;

 private:
  Vec3 extent_;  // of the box: across, up and along the view
  Raster raster_;
  Enclosure enclosure_;
};

}  // namespace periapse
