// The quadtree's addresses: a sphere as the six faces of a cube, each quartered again and again.
#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstddef>

#include "periapse/math.hpp"

namespace periapse::viewer {

struct Tile {
  static constexpr int faces = 6;

  int face = 0;   // +x, +y, +z, -x, -y, -z, in the axes that turn with the body
  int level = 0;  // the face has 2^level tiles each way
  int column = 0;
  int row = 0;

  friend auto operator<=>(const Tile&, const Tile&) = default;

  [[nodiscard]] std::array<Tile, 4> children() const {
    return {{{face, level + 1, 2 * column, 2 * row},
             {face, level + 1, 2 * column + 1, 2 * row},
             {face, level + 1, 2 * column, 2 * row + 1},
             {face, level + 1, 2 * column + 1, 2 * row + 1}}};
  }

  /// In rad, along a side.
  [[nodiscard]] double arc() const { return std::ldexp(pi / 2, -level); }

  /// From shares of the tile's side to coordinates on the face, which spans -1 to 1. Equal shares
  /// are equal angles, so that tiles at a cube's corner are nearly as large as the rest.
  [[nodiscard]] double across(double share) const {
    return std::tan((column + share) * arc() - pi / 4);
  }
  [[nodiscard]] double along(double share) const {
    return std::tan((row + share) * arc() - pi / 4);
  }

  /// The unit vector through a point of the face. Seen from outside, `u` is rightward and `v` up.
  [[nodiscard]] Vec3 direction(double u, double v) const {
    const Vec3 p = normalized(face < 3 ? Vec3{1, u, v} : Vec3{-1, v, u});
    const std::array<Vec3, 3> by_axis = {p, Vec3{p.z, p.x, p.y}, Vec3{p.y, p.z, p.x}};
    return by_axis[static_cast<std::size_t>(face % 3)];
  }
};

}  // namespace periapse::viewer
