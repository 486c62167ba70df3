#pragma once

#include <cstdint>
#include <vector>

#include "charts/canvas.hpp"

namespace periapse {

/// The longest side of a raster, in pixels. AGG draws an edge twice if it is any wider.
inline constexpr int raster_size_limit = 16383;

/// Each side must be from 1 to `raster_size_limit`.
Result<Done> check_raster_size(const Canvas& canvas);

/// The red, green and blue bytes of each pixel, row by row. `canvas` must pass that check.
std::vector<std::uint8_t> rasterise(const Canvas& canvas);

}  // namespace periapse
