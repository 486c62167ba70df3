// A shape reduced to six views, which is all that the air knows of it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "periapse/geometry.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// How a part looks to the air from six sides: +x, -x, +y, -y, +z, -z.
struct DragCube {
  std::string name;              // if it is that of a variant, the cube is that variant's alone
  std::array<double, 6> area{};  // m2 of silhouette; a hole adds nothing
  std::array<double, 6> coefficient{};  // the mean cosine of the surface with the view
  std::array<double, 6> depth{};  // m to the furthest visible surface, from 0.1 m outside the box
  Vec3 centre;                    // of the box
  Vec3 size;
  std::array<double, 6> outline{};  // m2 with the holes filled; 0 stands for `area`
  double deployment = 0;            // the `Part::deployment` at which it holds; equals are averaged
  bool shrouded = false;            // it holds while something is on the part's bottom node
};

struct BakeOptions {
  static constexpr int resolution_limit = 4096;

  Articulation articulation = {};
  int resolution = 256;            // pixels along each side of a view; from 1 to the limit
  std::optional<Bounds> box = {};  // what the views frame; by default the tightest
};

/// Rasterises the solid components from six sides, with no GPU. With none, the cube is all zeros.
DragCube bake_cube(std::span<const Component> tree, const BakeOptions& options = {});

}  // namespace periapse
