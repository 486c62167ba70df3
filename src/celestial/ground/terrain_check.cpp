#include "celestial/ground/terrain_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <span>

#include "core/text.hpp"
#include "periapse/math.hpp"

namespace periapse {
namespace {

constexpr std::size_t site_limit = 1000;
constexpr std::size_t list_limit = 256;

bool is_possible_height(double height, double radius) {
  return height > -radius && height <= 10 * radius;
}

bool is_share(double value) { return value >= 0 && value <= 1; }

bool is_place(double latitude, double longitude) {
  return std::abs(latitude) <= pi / 2 && std::isfinite(longitude);
}

/// For a `HeightMap` or a `BiomeMap`.
bool is_grid(const auto& map, std::size_t cells) {
  return cells > 0 && map.columns > 0 && cells % map.columns == 0 &&
         cells / map.columns == map.rows && is_share(map.column_offset) && is_share(map.row_offset);
}

std::string check_map(const HeightMap& map, double radius) {
  if (!is_grid(map, map.heights.size()))
    return "its height map must have one height for each row and column, and at least one";
  const auto is_possible = [radius](float height) { return is_possible_height(height, radius); };
  if (!std::ranges::all_of(map.heights, is_possible)) {
    return "the heights of its map must lie above its centre, and within 10 radii";
  }
  return {};
}

std::string check_biomes(const Terrain& terrain) {
  if (terrain.biomes.size() > list_limit)
    return fmt::format("it has more than {} biomes", list_limit);
  for (const Biome& biome : terrain.biomes) {
    if (biome.name.empty() || !is_place(biome.latitude, biome.longitude) || !(biome.radius > 0))
      return fmt::format(
          "its biome {} needs a name, and a region with a possible place and a radius above 0",
          quote(biome.name));
  }
  if (!terrain.biome_map) return {};
  const BiomeMap& map = *terrain.biome_map;
  if (!is_grid(map, map.biomes.size()) || std::ranges::max(map.biomes) >= terrain.biomes.size())
    return "its biome map must have one of its biomes for each row and column";
  return {};
}

/// What it needs; empty if nothing. The limits keep its lattices within the digits of a double.
std::string check_landscape(const Landscape& recipe) {
  const double radius = recipe.radius;
  const auto is_length = [&](double size) { return size >= radius * 1e-8 && size <= radius * 4; };
  if (!(radius >= 1e-2 && radius <= 1e15)) return "a radius from 0.01 to 1e15 m";
  const std::vector<double>& heights = recipe.heights;
  if (heights.size() < 2 || heights.size() > list_limit ||
      !std::ranges::all_of(heights,
                           [&](double height) { return is_possible_height(height, radius); }) ||
      !std::ranges::is_sorted(heights) || !is_length(heights.back() - heights.front()))
    return fmt::format(
        "from 2 to {} heights that rise, above the body's centre and within 4 radii of each other",
        list_limit);
  const auto is_wave = [&](const Landscape::Wave& wave) {
    return is_length(wave.length) && wave.amplitude >= radius * 1e-15 && wave.amplitude <= radius;
  };
  if (recipe.waves.empty() || !std::ranges::all_of(recipe.waves, is_wave) ||
      std::ranges::adjacent_find(recipe.waves, std::less_equal(), &Landscape::Wave::length) !=
          recipe.waves.end())
    return "waves from the longest to the shortest, of 1e-8 to 4 radii, with amplitudes above 0 "
           "and within a radius";
  if ((recipe.province != 0 && !is_length(recipe.province)) || !is_share(recipe.contrast / 1000) ||
      !is_share(recipe.ridges))
    return "a province of 1e-8 to 4 radii, a contrast from 0 to 1,000, and ridges from 0 to 1";
  const Landscape::Craters& craters = recipe.craters;
  if (craters.largest != 0 &&
      !(is_length(craters.smallest) && craters.smallest <= craters.largest &&
        craters.largest <= radius / 4 && is_share(craters.depth) && is_share(craters.density)))
    return "craters of 1e-8 to 0.25 radii, with a depth and a density from 0 to 1";
  const auto is_landmark = [&](const Landmark& mark) {
    return is_place(mark.latitude, mark.longitude) && is_possible_height(mark.height, radius) &&
           is_length(mark.radius);
  };
  if (recipe.landmarks.size() > list_limit || !std::ranges::all_of(recipe.landmarks, is_landmark))
    return fmt::format(
        "at most {} landmarks, each with a possible place and height, and a radius above 0",
        list_limit);
  return {};
}

std::string check_site(const LevelGround& site, double radius) {
  if (!is_place(site.latitude, site.longitude)) {
    return "a latitude from -90 to 90 degrees, and a finite longitude";
  }
  if (!is_possible_height(site.altitude, radius)) {
    return "an altitude above the body's centre, and within 10 radii";
  }
  if (!(site.radius > 0) || !std::isfinite(site.radius)) return "a finite radius above 0";
  return {};
}

std::string check_sites(std::span<const LevelGround> sites, double radius) {
  if (sites.size() > site_limit) return fmt::format("it has more than {} level sites", site_limit);
  for (const LevelGround& site : sites) {
    const std::string need = check_site(site, radius);
    if (!need.empty()) return fmt::format("its level site {} needs {}", quote(site.name), need);
  }
  return {};
}

}  // namespace

std::string check_terrain(const Terrain& terrain, double radius) {
  if (std::string cause = check_sites(terrain.level, radius); !cause.empty()) return cause;
  if (std::string cause = check_biomes(terrain); !cause.empty()) return cause;
  if (!(terrain.sea_density >= 1 && terrain.sea_density <= 1e5))
    return "its sea's density must be from 1 to 100,000 kg/m3";
  if (const auto& recipe = terrain.landscape) {
    if (const std::string need = check_landscape(*recipe); !need.empty())
      return "its landscape needs " + need;
    if (std::string cause = check_sites(recipe->level, recipe->radius); !cause.empty())
      return cause;
  }
  if (const auto& model = terrain.model; model && !(is_possible_height(model->lowest(), radius) &&
                                                    model->lowest() <= model->highest() &&
                                                    is_possible_height(model->highest(), radius)))
    return "the heights of its ground model must lie above its centre, and within 10 radii";
  return terrain.map ? check_map(*terrain.map, radius) : std::string();
}

}  // namespace periapse
