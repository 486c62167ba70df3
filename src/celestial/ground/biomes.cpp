#include "celestial/ground/biomes.hpp"

#include <algorithm>

#include "celestial/ground/height_field.hpp"
#include "celestial/spin.hpp"

namespace periapse {
namespace {

const Biome& mapped_biome(const Terrain& terrain, Vec3 up) {
  const BiomeMap& map = *terrain.biome_map;
  const GridPlace place = GridPlace::of(map, up);
  const auto row = static_cast<std::size_t>(std::max(0.0, std::round(place.row)));
  const auto column = static_cast<std::size_t>(std::round(place.column));
  return terrain
      .biomes[map.biomes[std::min(row, map.rows - 1) * map.columns + column % map.columns]];
}

/// From -1 to 1. It folds the height back and forth, so an edge that it shifts follows the land.
double raggedness(const Relief& relief, double height) {
  constexpr double folds = 6;  // from altitude 0 to the highest ground
  if (relief.is_smooth() || relief.highest() == 0) return 0;
  const double phase = folds * height / relief.highest();
  return 4 * std::abs(phase - std::round(phase)) - 1;
}

bool fits(const Biome& biome, const GroundPoint& ground, Vec3 up, double ragged) {
  if (ground.height < biome.lowest || ground.height > biome.highest ||
      ground.slope < biome.least_slope)
    return false;
  if (biome.south > -pi / 2 || biome.north < pi / 2) {
    const double latitude = latitude_of(up) * (1 + 0.04 * ragged);
    if (std::clamp(latitude, -pi / 2, pi / 2) < biome.south ||
        std::clamp(latitude, -pi / 2, pi / 2) > biome.north)
      return false;
  }
  return biome.radius == infinity ||
         elementary::angle_between(up, direction_of(biome.latitude, biome.longitude)) <
             biome.radius * (1 + 0.25 * ragged);
}

}  // namespace

GroundPoint survey(const Body& body, const Relief& relief, Vec3 up) {
  const GroundSample sample = relief.at(up);
  GroundPoint ground{sample.height, elementary::angle_between(sample.normal, up), sample.normal};
  const Terrain& terrain = body.terrain;
  if (terrain.biomes.empty() || !is_finite(up)) return ground;
  if (terrain.biome_map) {
    ground.biome = &mapped_biome(terrain, up);
    return ground;
  }
  const double ragged = raggedness(relief, ground.height);
  ground.biome =
      &*std::find_if(terrain.biomes.begin(), terrain.biomes.end() - 1, [&](const Biome& biome) {
        return fits(biome, ground, up, ragged) &&
               (!biome.is_crater || relief.is_in_large_crater(up));
      });
  return ground;
}

}  // namespace periapse
