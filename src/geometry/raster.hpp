#pragma once

#include <algorithm>

#include "periapse/geometry.hpp"

namespace periapse {

/// Leads from a mesh's frame to a view's, where x runs right, y up and z toward the viewer.
struct Viewpoint {
  Mat3 axes;  // a rotation
  Vec3 position;

  Viewpoint(const Mat3& turn, Vec3 shift) : axes(turn), position(shift) {}
  Viewpoint(const Pose& pose) : Viewpoint(pose.rotation.matrix(), pose.position) {}
};

/// The whole numbers from `low` to `high` that are also from 0 up to, but not including, `size`.
struct PixelSpan {
  int first;
  int last;

  PixelSpan(double low, double high, int size) {
    // Truncating what is known to be positive is much faster than calling `ceil` and `floor`.
    first = size - static_cast<int>(size - std::clamp<double>(low, 0, size));
    last = static_cast<int>(std::clamp<double>(high, -1, size - 1) + 1) - 1;
  }
};

/// An orthographic view of meshes, with no GPU: the nearest front face at each pixel's centre.
class Raster {
 public:
  struct Sample {
    float height = -std::numeric_limits<float>::infinity();  // m toward the viewer
    std::array<float, 3> normal{};                           // interpolated, so not quite unit
    std::uint32_t tag = 0;                                   // 0 where nothing is
  };

  /// The origin is in the middle.
  Raster(int width, int height, double pixels_per_metre);

  void draw(const TriangleMesh& mesh, const Viewpoint& viewpoint, std::uint32_t tag);

  /// Rows count from the top.
  [[nodiscard]] const Sample& at(int column, int row) const { return samples_[index(column, row)]; }

  /// The mesh's vertices as column, row and height. Whole numbers are the centres of pixels.
  [[nodiscard]] std::vector<Vec3> project(const TriangleMesh& mesh,
                                          const Viewpoint& viewpoint) const;

  /// Twice the area of a projected triangle: positive for a front face, and 0 for one seen edge on.
  static double winding(Vec3 a, Vec3 b, Vec3 c) {
    return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
  }

 private:
  struct Corner {
    Vec3 place;  // projected
    Vec3 normal;
  };

  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(column);
  }
  void fill(std::array<Corner, 3> corners, std::uint32_t tag);
  void fill_row(int row, const Corner& left, const Corner& right, std::uint32_t tag);

  int width_;
  int height_;
  double scale_;
  std::vector<Sample> samples_;
};

}  // namespace periapse
