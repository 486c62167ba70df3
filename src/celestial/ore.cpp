#include "celestial/ore.hpp"

#include <random>

#include "core/elementary.hpp"

namespace periapse {

/// The mean of three plane waves through the body, each about a radius long.
double ore_abundance(const Body& body, const Relief& relief, Vec3 position) {
  const Terrain& terrain = body.terrain;
  if (!terrain.is_solid || (terrain.has_ocean && relief.at(position).height < 0)) return 0;
  std::minstd_rand::result_type seed = 1;
  for (const char letter : body.name)
    seed = (seed * 31 + static_cast<unsigned char>(letter)) % 1'000'003;
  std::minstd_rand numbers(seed);
  const auto draw = [&] { return static_cast<double>(numbers() % 2001) / 1000 - 1; };
  double sum = 0;
  for (int wave = 0; wave < 3; ++wave) {
    const Vec3 direction = normalized({draw(), draw(), draw()});
    sum += elementary::sin_cos(2 * pi * dot(direction, normalized(position)) + pi * draw()).sin;
  }
  return std::lerp(terrain.least_ore, terrain.most_ore, 0.5 + sum / 6);
}

}  // namespace periapse
