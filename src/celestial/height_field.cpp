#include "celestial/height_field.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/elementary.hpp"

namespace periapse {
namespace {

double mean(std::span<const float> row) {
  return std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
}

}  // namespace

HeightField::HeightField(std::shared_ptr<const HeightMap> map) : map_(std::move(map)) {
  if (is_smooth()) return;
  const std::span heights(map_->heights);
  north_pole_ = mean(heights.first(map_->columns));
  south_pole_ = mean(heights.last(map_->columns));
  const auto [lowest, highest] = std::ranges::minmax(heights);
  lowest_ = lowest;
  highest_ = highest;
}

/// `row` is whole, and `column` is positive.
HeightField::Crossing HeightField::crossing(double row, double column) const {
  const auto rows = static_cast<double>(map_->rows);
  if (row < 0) return {-0.5, north_pole_, 0};
  if (row >= rows) return {rows - 0.5, south_pole_, 0};
  const std::size_t first = static_cast<std::size_t>(row) * map_->columns;
  const auto whole = static_cast<std::size_t>(column);
  const double west = map_->heights[first + whole % map_->columns];
  const double east = map_->heights[first + (whole + 1) % map_->columns];
  return {row, west + (east - west) * (column - static_cast<double>(whole)), east - west};
}

Elevation HeightField::interpolate(Vec3 up) const {
  if (!is_finite(up)) return {};
  const double rows_per_radian = static_cast<double>(map_->rows) / pi;
  const double columns_per_radian = static_cast<double>(map_->columns) / (2 * pi);
  const double from_axis = length({up.x, up.y, 0});
  const double row = elementary::atan2(from_axis, up.z) * rows_per_radian - 0.5;
  // A whole turn is added, so that the half cell east of the date line needs no special case.
  const double column = (elementary::atan2(up.y, up.x) + 3 * pi) * columns_per_radian - 0.5;

  const Crossing north = crossing(std::floor(row), column);
  const Crossing south = crossing(std::floor(row) + 1, column);
  const double share = (row - north.row) / (south.row - north.row);
  const double height = std::lerp(north.height, south.height, share);
  if (from_axis < 1e-12) return {height, {}};

  const Vec3 east = Vec3{-up.y, up.x, 0} / from_axis;
  const double eastward = std::lerp(north.rise, south.rise, share) * columns_per_radian / from_axis;
  const double southward =
      (south.height - north.height) / (south.row - north.row) * rows_per_radian;
  return {height, east * eastward + cross(east, up) * southward};
}

}  // namespace periapse
