// A height map, wrapped round a sphere.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "periapse/terrain.hpp"

namespace periapse {

/// A direction in the cells of an equirectangular grid, from its first sample.
struct GridPlace {
  double row = 0;
  double column = 0;  // a whole turn is added, so that it is positive

  /// For a `HeightMap` or a `BiomeMap`.
  static GridPlace of(const auto& map, Vec3 up) {
    const GridPlace turns = in_turns(up);
    return {turns.row * static_cast<double>(map.rows) - map.row_offset,
            turns.column * static_cast<double>(map.columns) - map.column_offset};
  }

 private:
  static GridPlace in_turns(Vec3 up);
};

/// Bilinear between samples. Each pole has the mean height of the row next to it.
class HeightField final : public GroundModel {
 public:
  explicit HeightField(std::shared_ptr<const HeightMap> map);

  [[nodiscard]] Elevation at(Vec3 up) const override;
  [[nodiscard]] double ceiling(Vec3 up, double distance) const override;
  [[nodiscard]] double lowest() const override { return lowest_; }
  [[nodiscard]] double highest() const override { return highest_; }

 private:
  /// Where a meridian crosses a row or a pole.
  struct Crossing {
    double row = 0;     // southward
    double height = 0;  // m
    double rise = 0;    // m per column, eastward
  };

  /// The height, and its rise in m per column eastward and per row southward.
  struct Bilinear {
    double height = 0;
    double eastward = 0;
    double southward = 0;
  };

  /// The greatest sample in each square block of the map.
  struct Level {
    std::size_t block = 0;  // samples along a side
    std::size_t columns = 0;
    std::vector<float> peaks;
  };

  void build_pyramid();
  [[nodiscard]] Crossing crossing(double row, double column) const;
  [[nodiscard]] Bilinear interpolate(GridPlace place) const;
  /// Both bound the box between two corners: exactly, and by blocks.
  [[nodiscard]] double highest_point(GridPlace first, GridPlace last) const;
  [[nodiscard]] double highest_block(GridPlace first, GridPlace last) const;

  std::shared_ptr<const HeightMap> map_;
  Crossing north_pole_;
  Crossing south_pole_;
  double lowest_ = 0;
  double highest_ = 0;
  std::vector<Level> pyramid_;  // finest first
};

}  // namespace periapse
