// One tile of a body's ground, sampled: a mesh for its shape, and finer textures for its shading.
// Vectors are in the axes that turn with the body.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "periapse/system.hpp"
#include "periapse/terrain.hpp"
#include "scene/palette.hpp"
#include "scene/tile.hpp"

namespace periapse::viewer {

/// What a body's chunks are made from. It does not refer to the world, and never changes.
struct GroundSource {
  GroundSource(const Body& body, std::shared_ptr<const GroundModel> ground);

  std::shared_ptr<const GroundModel> model;
  Palette palette;
  double radius;  // m
  bool has_ocean;
  double map_cell = 0;  // rad between the rows of its height map, if it has one
};

struct Chunk {
  static constexpr int cells = 32;                 // of the mesh, each way
  static constexpr int texels = 2 * cells + 1;     // each way; the outermost lie on the edges
  static constexpr int meshes = 5;                 // mesh n uses every 2^n-th vertex
  static constexpr double half_height_code = 200;  // m; a height h is stored as h / (|h| + this)

  Chunk(std::shared_ptr<const GroundSource> own_source, const Tile& own_tile);

  /// Of a mesh and its skirt, as indices of `vertices`. Anticlockwise from outside.
  static std::vector<std::array<std::uint16_t, 3>> triangles(int mesh);

  /// In m, along a side.
  [[nodiscard]] double width() const { return tile.arc() * source->radius; }

  std::shared_ptr<const GroundSource> source;
  Tile tile;
  Vec3 origin;        // from the body's centre, on the surface in the middle of the tile
  double reach = 0;   // m from `origin`, that holds the surface
  double lowest = 0;  // m, of the samples; under any sea
  double highest = 0;
  /// In m: how far each mesh strays from the samples.
  std::array<double, meshes> errors{};

  /// From `origin`, row by row, on the ground or on the sea over it. A ring round them repeats the
  /// edge. The shader lowers it into a skirt, which hides the crack beside another mesh.
  std::vector<std::array<float, 3>> vertices;
  /// The ground's normal and the code of its height, with -1 to 1 spread over 16 bits.
  std::vector<std::array<std::uint16_t, 4>> relief;
  /// The square root of the land's colour, and how icy a sea there is, as shares of 255.
  std::vector<std::array<std::uint8_t, 4>> colours;
};

}  // namespace periapse::viewer
