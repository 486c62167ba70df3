#include "ksp/kopernicus/sigma_dimensions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse::ksp {
namespace {

double read_scale_factor(const ConfigNode& settings, std::string_view key) {
  const double factor = settings.number(key, 1);
  if (factor < 1e-4 || factor > 1e4)
    settings.get(key).origin.refuse(fmt::format("{} must be from 0.0001 to 10,000", key));
  return factor;
}

Landscape rescaled(Landscape landscape, double wider, double taller) {
  landscape.radius *= wider;
  landscape.province *= wider;
  for (double& height : landscape.heights) height *= taller;
  for (Landscape::Wave& wave : landscape.waves)
    wave = {wave.length * wider, wave.amplitude * taller};
  landscape.craters.largest *= wider;
  landscape.craters.smallest *= wider;
  landscape.craters.depth = std::min(1.0, landscape.craters.depth * taller / wider);
  for (Landmark& mark : landscape.landmarks) {
    mark.height *= taller;
    mark.radius *= wider;
  }
  for (LevelGround& site : landscape.level) site.altitude *= taller;
  return landscape;
}

void rescale_ground(Terrain& terrain, double wider, double taller) {
  if (terrain.landscape)
    terrain.landscape =
        std::make_shared<const Landscape>(rescaled(*terrain.landscape, wider, taller));
  for (LevelGround& site : terrain.level) site.altitude *= taller;
  for (Biome& biome : terrain.biomes) {
    biome.lowest *= taller;
    biome.highest *= taller;
  }
}

/// Continues the curve to `top` at the rate of decay between its last two keys.
void extend_pressure(std::vector<KeyCurve::Key>& keys, double top) {
  constexpr int steps = 8;
  const KeyCurve::Key last = keys.back();
  const KeyCurve::Key before = keys[keys.size() - 2];
  const bool decays = last.y > 0 && last.y < before.y && last.x > before.x;
  const double rate = decays ? elementary::log(last.y / before.y) / (last.x - before.x) : 0;
  for (int step = 1; step <= steps; ++step) {
    const double rise = (top - last.x) * step / steps;
    const double pressure = last.y * elementary::exp(rate * rise);
    keys.push_back({last.x + rise, pressure, rate * pressure, rate * pressure});
  }
}

/// The pressure goes on falling to the new top, or is cut there. If it ended at nothing, it is then
/// lowered to do so again, and keeps its figure at sea level.
void move_top_of_air(Atmosphere& air, double top) {
  air.depth = top;
  std::vector<KeyCurve::Key>& keys = air.pressure.keys;
  const bool ends_at_nothing = keys.size() > 2 && keys.back().y == 0;
  if (ends_at_nothing) keys.pop_back();
  if (keys.size() < 2) return;
  if (top > keys.back().x) {
    extend_pressure(keys, top);
  } else {
    const double pressure = air.pressure(top);
    const double slope = pressure - air.pressure(top - 1);
    std::erase_if(keys, [top](const KeyCurve::Key& key) { return key.x >= top; });
    keys.push_back({top, pressure, slope, slope});
  }
  const double least = keys.back().y;
  if (!ends_at_nothing || least >= keys.front().y) return;
  const double stretch = keys.front().y / (keys.front().y - least);
  for (KeyCurve::Key& key : keys)
    key = {key.x, std::max(key.y - least, 0.0) * stretch, key.slope_in * stretch,
           key.slope_out * stretch};
}

}  // namespace

void finish_rescale(const ConfigNode& settings, BodyDefinition& body) {
  const double wider = read_scale_factor(settings, "Resize");
  rescale_ground(body.terrain, wider, wider * read_scale_factor(settings, "landscape"));
  const double deeper = read_scale_factor(settings, "atmoTopLayer");
  if (deeper != 1 && body.atmosphere.depth > 0)
    move_top_of_air(body.atmosphere, body.atmosphere.depth * deeper);
}

}  // namespace periapse::ksp
