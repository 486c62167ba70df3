#include "ksp/kopernicus/ground.hpp"

#include <algorithm>
#include <utility>

#include "celestial/ground/lattice.hpp"
#include "celestial/ground/smoothing.hpp"

namespace periapse::ksp {
namespace {

/// Takes the landscape of a stock body, if that has one and is as wet or as dry.
bool borrow_landscape(const SystemDefinition& stock, std::string_view name, Terrain& terrain) {
  const auto like = std::ranges::find(stock.bodies, name, &BodyDefinition::name);
  if (like == stock.bodies.end() || !like->terrain.landscape ||
      like->terrain.has_ocean != terrain.has_ocean)
    return false;
  terrain.landscape = like->terrain.landscape;
  terrain.biomes = like->terrain.biomes;
  return true;
}

/// Keeps the statistics, but none of the places.
void reseed_landscape(std::string_view name, Terrain& terrain) {
  Landscape landscape = *terrain.landscape;
  std::uint64_t seed = 0;
  for (const char letter : name) seed = scramble(seed + static_cast<unsigned char>(letter));
  landscape.seed = static_cast<std::uint32_t>(seed >> 33U);
  landscape.landmarks.clear();
  landscape.level.clear();
  terrain.landscape = std::make_shared<const Landscape>(std::move(landscape));
  std::erase_if(terrain.biomes, [](const Biome& biome) { return biome.radius != infinity; });
}

}  // namespace

void read_kopernicus_ground(const ConfigNode& node, const SystemDefinition& stock,
                            BodyDefinition& body) {
  Terrain& terrain = body.terrain;
  const ConfigNode* model = node.child("Template");
  if (model != nullptr && model->flag("removeOcean", false)) terrain.has_ocean = false;
  if (model != nullptr && model->flag("removePQS", false)) terrain.is_solid = false;
  if (node.child("PQS") != nullptr) terrain.is_solid = true;
  if (node.flag("barycenter", false)) terrain.is_solid = false;
  if (const ConfigNode* sea = node.child("Ocean")) {
    terrain.has_ocean = sea->flag("ocean", true);
    terrain.sea_density = 1000 * sea->number("density", terrain.sea_density / 1000);
  }
  const std::string origin(model != nullptr ? model->text("name") : body.name);
  terrain.level.clear();  // the home world gets the space centre later
  make_smooth(terrain);
  if (!terrain.is_solid) return;
  const bool is_inherited = borrow_landscape(stock, origin, terrain);
  if (is_inherited && origin == body.name) return;
  const char* dry = body.atmosphere.depth > 0 ? "Duna" : "Mun";
  if (is_inherited || borrow_landscape(stock, terrain.has_ocean ? "Kerbin" : dry, terrain))
    reseed_landscape(body.name, terrain);
}

}  // namespace periapse::ksp
