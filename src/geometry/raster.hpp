#pragma once

#include "periapse/geometry.hpp"

namespace periapse {

/// An orthographic view of meshes, with no GPU: the nearest front face at each pixel's centre.
class Raster {
 public:
  struct Sample {
    float height = -std::numeric_limits<float>::infinity();  // m toward the viewer
    std::array<float, 3> normal{};                           // interpolated, so not quite unit
    std::uint32_t tag = 0;                                   // 0 where nothing is
  };

  /// The view's x runs right, its y up and its z toward the viewer, with the origin in the middle.
  Raster(int width, int height, double pixels_per_metre);

  /// `pose` leads to the view's frame.
  void draw(const TriangleMesh& mesh, const Pose& pose, std::uint32_t tag);

  /// Rows count from the top.
  [[nodiscard]] const Sample& at(int column, int row) const { return samples_[index(column, row)]; }

 private:
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(column);
  }
  /// Corners are in pixels, with heights as z.
  void fill(const std::array<Vec3, 3>& corners, const std::array<Vec3, 3>& normals,
            std::uint32_t tag);

  int width_;
  int height_;
  double scale_;
  std::vector<Sample> samples_;
};

}  // namespace periapse
