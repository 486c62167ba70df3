// KittopiaTech's exports: images of heights and of biomes, and a config that gives their meaning.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "periapse/terrain.hpp"

namespace periapse {

struct KittopiaConfig {
  std::optional<double> white;  // m; the height of that shade
  std::vector<Biome> biomes;
};

/// `path` may be empty. A stock body's `white` is known without a config.
KittopiaConfig read_kittopia_config(const std::string& path, const std::string& body);

HeightMap read_kittopia_heights(const std::string& path, double white);
BiomeMap read_kittopia_biomes(const std::string& path, const std::vector<Biome>& biomes);

}  // namespace periapse
