#include "celestial/ground/height_field.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr std::size_t pyramid_step = 4;  // blocks of one level along a side of the next

double mean(std::span<const float> row) {
  return std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
}

std::size_t blocks_in(std::size_t count) { return (count + pyramid_step - 1) / pyramid_step; }

std::vector<float> peaks_of_blocks(std::span<const float> values, std::size_t columns) {
  const std::size_t rows = values.size() / columns;
  std::vector<float> peaks(blocks_in(columns) * blocks_in(rows),
                           -std::numeric_limits<float>::max());
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      float& peak = peaks[row / pyramid_step * blocks_in(columns) + column / pyramid_step];
      peak = std::max(peak, values[row * columns + column]);
    }
  }
  return peaks;
}

/// Calls `visit` with both ends, and each whole number between them.
void for_each_line(double first, double last, const auto& visit) {
  visit(first);
  for (auto line = static_cast<int>(std::floor(first)) + 1; line < last; ++line) visit(line);
  visit(last);
}

}  // namespace

GridPlace GridPlace::in_turns(Vec3 up) {
  return {elementary::atan2(length({up.x, up.y, 0}), up.z) / pi,
          elementary::atan2(up.y, up.x) / (2 * pi) + 1.5};
}

HeightField::HeightField(std::shared_ptr<const HeightMap> map) : map_(std::move(map)) {
  const std::span heights(map_->heights);
  north_pole_ = {-map_->row_offset, mean(heights.first(map_->columns))};
  south_pole_ = {static_cast<double>(map_->rows) - map_->row_offset,
                 mean(heights.last(map_->columns))};
  lowest_ = std::ranges::min(heights);
  build_pyramid();
  highest_ = pyramid_.back().peaks[0];
}

void HeightField::build_pyramid() {
  pyramid_.push_back(
      {pyramid_step, blocks_in(map_->columns), peaks_of_blocks(map_->heights, map_->columns)});
  while (pyramid_.back().peaks.size() > 1) {
    const Level& finer = pyramid_.back();
    pyramid_.push_back({finer.block * pyramid_step, blocks_in(finer.columns),
                        peaks_of_blocks(finer.peaks, finer.columns)});
  }
}

/// `row` is whole, and `column` is positive.
HeightField::Crossing HeightField::crossing(double row, double column) const {
  if (row <= north_pole_.row) return north_pole_;
  if (row >= south_pole_.row) return south_pole_;
  const std::size_t first = static_cast<std::size_t>(row) * map_->columns;
  const auto whole = static_cast<std::size_t>(column);
  const double west = map_->heights[first + whole % map_->columns];
  const double east = map_->heights[first + (whole + 1) % map_->columns];
  return {row, west + (east - west) * (column - static_cast<double>(whole)), east - west};
}

HeightField::Bilinear HeightField::interpolate(GridPlace place) const {
  const Crossing north = crossing(std::floor(place.row), place.column);
  const Crossing south = crossing(std::floor(place.row) + 1, place.column);
  if (north.row == south.row) return {north.height};
  const double share = (place.row - north.row) / (south.row - north.row);
  return {std::lerp(north.height, south.height, share), std::lerp(north.rise, south.rise, share),
          (south.height - north.height) / (south.row - north.row)};
}

Elevation HeightField::at(Vec3 up) const {
  if (!is_finite(up)) return {};
  const auto [height, eastward, southward] = interpolate(GridPlace::of(*map_, up));
  const double from_axis = length({up.x, up.y, 0});
  if (from_axis < 1e-12) return {height, {}};
  const double rows_per_radian = static_cast<double>(map_->rows) / pi;
  const double columns_per_radian = static_cast<double>(map_->columns) / (2 * pi * from_axis);
  const Vec3 east = Vec3{-up.y, up.x, 0} / from_axis;
  return {height,
          east * (eastward * columns_per_radian) + cross(east, up) * (southward * rows_per_radian)};
}

/// A bilinear patch is highest at a corner.
double HeightField::highest_point(GridPlace first, GridPlace last) const {
  double most = -infinity;
  for_each_line(first.row, last.row, [&](double row) {
    for_each_line(first.column, last.column,
                  [&](double column) { most = std::max(most, interpolate({row, column}).height); });
  });
  return most;
}

double HeightField::highest_block(GridPlace first, GridPlace last) const {
  const auto sample_row = [&](double row) {
    return static_cast<std::size_t>(std::clamp(row, 0.0, static_cast<double>(map_->rows - 1)));
  };
  const double width = std::max(last.row - first.row, (last.column - first.column) / 8);
  const Level& level = *std::find_if(pyramid_.begin(), pyramid_.end() - 1, [&](const Level& own) {
    return width < static_cast<double>(pyramid_step * own.block);
  });
  double most = std::max(first.row < 1 ? north_pole_.height : -infinity,
                         last.row > south_pole_.row - 2 ? south_pole_.height : -infinity);
  auto column = static_cast<std::size_t>(first.column);
  while (column <= static_cast<std::size_t>(last.column) + 1) {
    const std::size_t wrapped = column % map_->columns;
    for (std::size_t row = sample_row(first.row) / level.block;
         row <= sample_row(last.row + 1) / level.block; ++row)
      most = std::max<double>(most, level.peaks[row * level.columns + wrapped / level.block]);
    column += std::min(level.block - wrapped % level.block, map_->columns - wrapped);
  }
  return most;
}

double HeightField::ceiling(Vec3 up, double distance) const {
  if (!(distance < 1)) return highest_;
  const double arc = distance * (1 + distance * distance / 20);  // at least 2 asin(distance / 2)
  // A cap spans asin(sin arc / cos latitude) of longitude each way, which is under this tangent.
  const double room = up.x * up.x + up.y * up.y - arc * arc;
  const double turn = room > 0 ? std::min(pi, arc / std::sqrt(room)) : pi;
  const double rows = arc / pi * static_cast<double>(map_->rows);
  const double columns = turn / (2 * pi) * static_cast<double>(map_->columns);
  GridPlace middle = GridPlace::of(*map_, up);
  middle.column += static_cast<double>(map_->columns);
  const GridPlace first{std::max(middle.row - rows, north_pole_.row), middle.column - columns};
  const GridPlace last{std::min(middle.row + rows, south_pole_.row), middle.column + columns};
  // Near a pole a small cap spans many columns, and blocks would never close in on the ground.
  const bool is_small = (2 * rows + 2) * (2 * columns + 2) < 25 || rows < 0.05;
  return is_small ? highest_point(first, last) : highest_block(first, last);
}

}  // namespace periapse
