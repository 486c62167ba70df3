#include "scenario/maps/sea_floor.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr double abyss_share = 0.002;  // of the radius: 1,200 m on Kerbin, near its one known depth
constexpr double deepest_abyss = 4000;  // m
constexpr float shelf_width = 0.03F;    // rad from the shore to half that depth

/// A chamfer transform (Borgefors, 1986) in place: each sea cell holds minus its distance from
/// land, in rad, and land keeps its height. Knight's moves make the contours round to 2%.
class ShoreDistance {
 public:
  explicit ShoreDistance(HeightMap& map) : map_(map), wrapped_(map.columns + 4) {}

  void measure() {
    constexpr float far = -4;
    std::ranges::replace(map_.heights, 0.0F, far);
    const auto rows = static_cast<std::ptrdiff_t>(map_.rows);
    for (std::ptrdiff_t row = 0; row < rows; ++row) sweep(row, -1);
    for (std::ptrdiff_t row = rows - 1; row >= 0; --row) sweep(row, 1);
  }

 private:
  [[nodiscard]] std::span<float> line(std::ptrdiff_t row) const {
    return std::span(map_.heights)
        .subspan(static_cast<std::size_t>(row) * map_.columns, map_.columns);
  }

  /// Takes distances from the two rows on the side `behind`, and then along the row.
  void sweep(std::ptrdiff_t row, std::ptrdiff_t behind) {
    const double tall = pi / static_cast<double>(map_.rows);
    const double colatitude = (static_cast<double>(row) + map_.row_offset) * tall;
    const double wide =
        2 * pi / static_cast<double>(map_.columns) * std::abs(elementary::sin_cos(colatitude).sin);
    for (const std::ptrdiff_t back : {1, 2}) {
      const std::ptrdiff_t from = row + back * behind;
      if (from < 0 || from >= static_cast<std::ptrdiff_t>(map_.rows)) break;
      const auto step = [&](double across) {
        return static_cast<float>(length({across * wide, static_cast<double>(back) * tall, 0}));
      };
      take_from(line(from), line(row), step(0), step(1), step(2));
    }
    spread(line(row).begin(), line(row).end(), static_cast<float>(wide));
    spread(line(row).rbegin(), line(row).rend(), static_cast<float>(wide));
  }

  /// The steps are to a cell that is 0, 1 or 2 columns aside.
  void take_from(std::span<const float> from, std::span<float> to, float straight, float one,
                 float two) {
    const std::size_t columns = from.size();
    for (std::size_t i = 0; i < columns; ++i) wrapped_[i + 2] = std::min(from[i], 0.0F);
    for (std::size_t i = 0; i < 2; ++i) {
      wrapped_[1 - i] = wrapped_[1 - i + columns];
      wrapped_[2 + i + columns] = wrapped_[2 + i];
    }
    const float* near = wrapped_.data();
    for (std::size_t i = 0; i < columns; ++i) {
      const float aside =
          std::max(std::max(near[i + 1], near[i + 3]) - one, std::max(near[i], near[i + 4]) - two);
      to[i] = std::max(to[i], std::max(near[i + 2] - straight, aside));
    }
  }

  /// Once along a row, and on round it for as long as that brings land nearer.
  static void spread(const auto& first, const auto& last, float step) {
    float reach = std::min(*first, 0.0F);
    for (auto cell = first + 1; cell != last; ++cell) {
      reach = std::max(reach - step, std::min(*cell, 0.0F));
      *cell = std::max(*cell, reach);
    }
    for (auto cell = first; cell != last && reach - step > *cell; ++cell) *cell = reach -= step;
  }

  HeightMap& map_;
  std::vector<float> wrapped_;  // a row, with two more cells at each end
};

}  // namespace

void sink_sea_floor(HeightMap& map, double radius) {
  ShoreDistance(map).measure();
  const auto abyss = static_cast<float>(std::min(abyss_share * radius, deepest_abyss));
  for (float& cell : map.heights) {
    // A shelf, a slope and a plain. Whole metres keep a snapshot small.
    const float depth = abyss * cell * cell / (cell * cell + shelf_width * shelf_width);
    cell = cell > 0 ? cell : static_cast<float>(-1 - static_cast<int>(depth));
  }
}

}  // namespace periapse
