#pragma once

#include "periapse/terrain.hpp"

namespace periapse {

/// Leaves the sphere, with its level sites. Biomes go too, since they follow the heights.
inline void make_smooth(Terrain& terrain) {
  terrain.model = nullptr;
  terrain.map = nullptr;
  terrain.landscape = nullptr;
  terrain.biome_map = nullptr;
  terrain.biomes.clear();
}

}  // namespace periapse
