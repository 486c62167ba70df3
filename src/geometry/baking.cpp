#include "geometry/baking.hpp"

namespace periapse {
namespace {

constexpr std::uint32_t circle_segments = 128;  // loses 0.04% of a disc's area
constexpr double depth_steps = 255;             // the game reads depth from an 8-bit picture

/// From the subject's frame to a view's. Quarter turns as quaternions would not be exact.
Mat3 view_axes(std::size_t face) {
  constexpr std::array<Vec3, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Vec3 toward = axes.at(face / 2) * (face % 2 == 0 ? 1 : -1);
  const Vec3 up = face < 4 ? axes[2] : axes[1];
  return Mat3{cross(up, toward), up, toward}.transposed();
}

Vec3 extent_in_view(const Bounds& box, std::size_t face) {
  const auto [x, y, z] = view_axes(face) * box.size();
  return {std::abs(x), std::abs(y), std::abs(z)};
}

void measure_face(const BakeSubject& subject, std::size_t face, DragCube& cube) {
  const FaceView view(subject, face);
  int covered = 0;
  int outlined = 0;
  double slopes = 0;
  double deepest = 0;
  for (int row = 0; row < subject.resolution; ++row) {
    for (int column = 0; column < subject.resolution; ++column) {
      if (view.outlines(column, row)) ++outlined;
      if (!view.covers(column, row)) continue;
      ++covered;
      slopes += view.slope(column, row);
      deepest = std::max(deepest, view.depth(column, row));
    }
  }
  const double pixel = view.side() / subject.resolution;
  cube.area.at(face) = covered * pixel * pixel;
  cube.outline.at(face) = outlined * pixel * pixel;
  cube.coefficient.at(face) = covered > 0 ? slopes / covered : 0;
  cube.depth.at(face) =
      view.range() * std::round(depth_steps * deepest / view.range()) / depth_steps;
}

}  // namespace

BakeSubject::BakeSubject(std::span<const Component> tree, const BakeOptions& options)
    : box(options.box ? *options.box : bounds_of(tree, options.articulation)),
      resolution(std::clamp(options.resolution, 1, BakeOptions::resolution_limit)) {
  if (!std::isfinite(length(box.size()) + length(box.centre()))) box = {};
  for_each_shape(tree, options.articulation, [&](const Component& component, const Pose& pose) {
    if (component.role == Role::solid)
      meshes.emplace_back(triangulate(component.shape, circle_segments), pose);
  });
}

FaceView::FaceView(const BakeSubject& subject, std::size_t face)
    : extent_(extent_in_view(subject.box, face)),
      raster_(subject.resolution, subject.resolution, side() > 0 ? subject.resolution / side() : 0),
      enclosure_(subject.resolution) {
  const Mat3 axes = view_axes(face);
  for (const auto& [mesh, pose] : subject.meshes) {
    const Viewpoint viewpoint(axes * pose.rotation.matrix(),
                              axes * (pose.position - subject.box.centre()));
    raster_.draw(*mesh, viewpoint, 1);
    enclosure_.fence(*mesh, raster_.project(*mesh, viewpoint));
  }
  enclosure_.flood();
}

double FaceView::slope(int column, int row) const {
  const auto [x, y, z] = raster_.at(column, row).normal;
  const double cosine = z / length({x, y, z});
  return cosine > 0 ? cosine : 0;  // which also disposes of a normal that has no direction
}

double FaceView::depth(int column, int row) const {
  const double distance = range() / 2 - raster_.at(column, row).height;
  return distance > 0 ? std::min(distance, range()) : 0;
}

DragCube bake_cube(std::span<const Component> tree, const BakeOptions& options) {
  const BakeSubject subject(tree, options);
  DragCube cube;
  cube.centre = subject.box.centre();
  cube.size = subject.box.size();
  for (std::size_t face = 0; face < cube.area.size(); ++face) measure_face(subject, face, cube);
  return cube;
}

}  // namespace periapse
