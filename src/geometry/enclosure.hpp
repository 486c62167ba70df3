#pragma once

#include "periapse/geometry.hpp"

namespace periapse {

/// Finds which pixels of a square view are cut off from its border. The flood is stopped by edges
/// that pass between pixels, not by covered pixels, so a wall of any thinness holds it.
class Enclosure {
 public:
  explicit Enclosure(int resolution);

  /// Fences the edges of the triangles that do not face away. `places` is from `Raster::project`.
  void fence(const TriangleMesh& mesh, std::span<const Vec3> places);
  /// Once everything is fenced.
  void flood();

  [[nodiscard]] bool encloses(int column, int row) const {
    return (cells_[index(column, row)] & flooded) == 0;
  }

 private:
  /// Neighbouring cells with no fence between them.
  struct Run {
    std::size_t first;
    std::size_t last;
  };

  static constexpr std::uint8_t fenced_right = 1;
  static constexpr std::uint8_t fenced_below = 2;
  static constexpr std::uint8_t flooded = 4;

  /// A margin runs round the view, at -1 and at `resolution_`.
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row + 1) * stride_ + static_cast<std::size_t>(column + 1);
  }
  /// Marks where an edge crosses each row; or each column, given ends with x and y exchanged.
  void fence_crossings(Vec3 from, Vec3 to, std::uint8_t side);
  Run flood_run(std::size_t cell);

  int resolution_;
  std::size_t stride_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace periapse
