#include "geometry/raster.hpp"

#include <algorithm>

namespace periapse {
namespace {

/// Twice the area of a triangle that is anticlockwise on a screen whose y runs down.
double winding(Vec3 a, Vec3 b, Vec3 c) {
  return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
}

}  // namespace

Raster::Raster(int width, int height, double pixels_per_metre)
    : width_(width), height_(height), scale_(pixels_per_metre), samples_(index(0, height)) {}

void Raster::draw(const TriangleMesh& mesh, const Pose& pose, std::uint32_t tag) {
  const Mat3 axes = pose.rotation.matrix();
  for (const auto& triangle : mesh.triangles) {
    std::array<Vec3, 3> corners;
    for (std::size_t i = 0; i < 3; ++i)
      corners[i] = pose.position + axes * mesh.vertices[triangle[i]];
    const Vec3 facet = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (facet.z <= 0) continue;
    std::array<Vec3, 3> normals;
    for (std::size_t i = 0; i < 3; ++i) {
      normals[i] = mesh.normals.empty() ? normalized(facet) : axes * mesh.normals[triangle[i]];
      // Whole numbers are the centres of pixels.
      corners[i] = {(width_ - 1) / 2.0 + corners[i].x * scale_,
                    (height_ - 1) / 2.0 - corners[i].y * scale_, corners[i].z};
    }
    fill(corners, normals, tag);
  }
}

void Raster::fill(const std::array<Vec3, 3>& corners, const std::array<Vec3, 3>& normals,
                  std::uint32_t tag) {
  const auto [a, b, c] = corners;
  const double area = winding(a, b, c);
  if (!(area > 0)) return;
  const auto first = [](double least, int size) {
    return static_cast<int>(std::clamp<double>(std::ceil(least), 0, size));
  };
  const auto last = [](double most, int size) {
    return static_cast<int>(std::clamp<double>(std::floor(most), -1, size - 1));
  };
  const int left = first(std::min({a.x, b.x, c.x}), width_);
  const int right = last(std::max({a.x, b.x, c.x}), width_);
  const int bottom = last(std::max({a.y, b.y, c.y}), height_);
  for (int row = first(std::min({a.y, b.y, c.y}), height_); row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) {
      const Vec3 pixel{static_cast<double>(column), static_cast<double>(row), 0};
      // Measured from the pixel, a shared edge has exactly opposite signs, so there are no cracks.
      const Vec3 weights{winding(pixel, b, c), winding(pixel, c, a), winding(pixel, a, b)};
      if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
      const auto height = static_cast<float>(dot(weights, {a.z, b.z, c.z}) / area);
      Sample& sample = samples_[index(column, row)];
      if (height <= sample.height) continue;
      const Vec3 normal = Mat3{normals[0], normals[1], normals[2]} * (weights / area);
      sample = {height,
                {static_cast<float>(normal.x), static_cast<float>(normal.y),
                 static_cast<float>(normal.z)},
                tag};
    }
  }
}

}  // namespace periapse
