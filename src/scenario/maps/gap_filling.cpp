// The known samples' excess over the other ground is spread into the gaps by cascadic multigrid:
// each grid starts from the answer on one of half its size, and is relaxed toward Laplace's
// equation. The coarsest starts from zero, so the excess fades out within a few of its cells.
#include "scenario/maps/gap_filling.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "celestial/spin.hpp"

namespace periapse {
namespace {

constexpr std::size_t coarsest_columns = 128;  // at most; a cell is then 3 to 6 degrees
constexpr int relaxations = 8;

struct ExcessGrid {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> cells;  // NaN in a gap

  [[nodiscard]] float at(std::size_t row, std::size_t column) const {
    return cells[std::min(row, rows - 1) * columns + column % columns];
  }
};

/// Each cell is the mean of the known ones among four.
ExcessGrid halved(const ExcessGrid& fine) {
  ExcessGrid coarse{(fine.columns + 1) / 2, (fine.rows + 1) / 2, {}};
  for (std::size_t row = 0; row < fine.rows; row += 2) {
    for (std::size_t column = 0; column < fine.columns; column += 2) {
      float sum = 0;
      float count = 0;
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const float cell = fine.at(row + corner / 2, column + corner % 2);
        sum += std::isnan(cell) ? 0 : cell;
        count += std::isnan(cell) ? 0.0F : 1.0F;
      }
      coarse.cells.push_back(count > 0 ? sum / count : std::numeric_limits<float>::quiet_NaN());
    }
  }
  return coarse;
}

/// One step of Jacobi's method, damped by the cell's own weight.
void relax(ExcessGrid& grid, const std::vector<bool>& is_gap) {
  const ExcessGrid before = grid;
  for (std::size_t row = 0, cell = 0; row < grid.rows; ++row) {
    for (std::size_t column = 0; column < grid.columns; ++column, ++cell) {
      if (!is_gap[cell]) continue;
      grid.cells[cell] = (before.cells[cell] + before.at(row > 0 ? row - 1 : 0, column) +
                          before.at(row + 1, column) + before.at(row, column + grid.columns - 1) +
                          before.at(row, column + 1)) /
                         5;
    }
  }
}

ExcessGrid spread_excess(ExcessGrid grid) {
  const ExcessGrid coarse =
      grid.columns > coarsest_columns ? spread_excess(halved(grid)) : ExcessGrid{1, 1, {0}};
  std::vector<bool> is_gap(grid.cells.size());
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    is_gap[cell] = std::isnan(grid.cells[cell]);
    if (is_gap[cell])
      grid.cells[cell] = coarse.at(cell / grid.columns / 2, cell % grid.columns / 2);
  }
  for (int pass = 0; pass < relaxations; ++pass) relax(grid, is_gap);
  return grid;
}

Vec3 direction_of_sample(const HeightMap& map, std::size_t cell) {
  const std::size_t row = cell / map.columns;
  const double south = (static_cast<double>(row) + map.row_offset) / static_cast<double>(map.rows);
  const double east = (static_cast<double>(cell % map.columns) + map.column_offset) /
                      static_cast<double>(map.columns);
  return direction_of(pi / 2 - pi * south, 2 * pi * east - pi);
}

}  // namespace

void fill_gaps(HeightMap& map, const GroundModel& ground) {
  if (std::ranges::none_of(map.heights, [](float height) { return std::isnan(height); })) return;
  std::vector<float> other(map.heights.size());
  ExcessGrid excess{map.columns, map.rows, map.heights};
  for (std::size_t cell = 0; cell < other.size(); ++cell) {
    other[cell] = static_cast<float>(ground.at(direction_of_sample(map, cell)).height);
    excess.cells[cell] -= other[cell];
  }
  excess = spread_excess(std::move(excess));
  for (std::size_t cell = 0; cell < other.size(); ++cell) {
    if (std::isnan(map.heights[cell])) map.heights[cell] = other[cell] + excess.cells[cell];
  }
}

}  // namespace periapse
