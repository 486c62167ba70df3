// Maps of the ground that are stored as images.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "io/raw_file.hpp"
#include "periapse/terrain.hpp"

namespace periapse {

inline constexpr std::size_t map_image_size_limit = 128 * mebibyte;

struct ImageSize {
  std::size_t columns = 0;
  std::size_t rows = 0;
};

/// Refuses a map of no cells, or of too many.
void check_map_size(std::size_t columns, std::size_t rows, const std::string& path);
/// From the header alone, and checked as a map's.
ImageSize png_size(std::string_view bytes, const std::string& path);

/// A PNG or binary PGM of 8 or 16 bits. `black` and `white` are the heights of those shades, in m.
HeightMap read_height_image(const std::string& path, double black, double white);

/// A PNG, in which each pixel has the biome of the nearest colour. There are from 1 to 256 biomes.
BiomeMap read_biome_image(const std::string& path, std::span<const Biome> biomes);

}  // namespace periapse
