// A height map, wrapped round a sphere.
#pragma once

#include <cstddef>
#include <memory>

#include "periapse/math.hpp"
#include "periapse/terrain.hpp"

namespace periapse {

struct Elevation {
  double height = 0;  // m above the radius
  Vec3 gradient;      // horizontal and uphill, in m per radian of arc
};

/// Bilinear between cell centres. Each pole has the mean height of the row next to it.
class HeightField {
 public:
  HeightField() = default;
  explicit HeightField(std::shared_ptr<const HeightMap> map);

  [[nodiscard]] bool is_smooth() const { return map_ == nullptr; }
  /// `up` is a unit vector, body-fixed.
  [[nodiscard]] Elevation at(Vec3 up) const { return is_smooth() ? Elevation{} : interpolate(up); }
  [[nodiscard]] double lowest() const { return lowest_; }
  [[nodiscard]] double highest() const { return highest_; }

 private:
  /// Where a meridian crosses a row or a pole.
  struct Crossing {
    double row = 0;     // southward; the poles lie half a row outside the map
    double height = 0;  // m
    double rise = 0;    // m per column, eastward
  };

  [[nodiscard]] Elevation interpolate(Vec3 up) const;
  [[nodiscard]] Crossing crossing(double row, double column) const;

  std::shared_ptr<const HeightMap> map_;
  double north_pole_ = 0;
  double south_pole_ = 0;
  double lowest_ = 0;
  double highest_ = 0;
};

}  // namespace periapse
