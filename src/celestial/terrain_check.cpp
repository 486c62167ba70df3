#include "celestial/terrain_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "periapse/math.hpp"

namespace periapse {
namespace {

constexpr std::size_t site_limit = 1000;

bool is_possible_height(double height, double radius) {
  return height > -radius && height <= 10 * radius;
}

std::string check_map(const HeightMap& map, double radius) {
  const std::size_t cells = map.heights.size();
  if (cells == 0 || map.columns == 0 || cells % map.columns != 0 ||
      cells / map.columns != map.rows) {
    return "its height map must have one height for each row and column, and at least one";
  }
  const auto is_possible = [radius](float height) { return is_possible_height(height, radius); };
  if (!std::ranges::all_of(map.heights, is_possible)) {
    return "the heights of its map must lie above its centre, and within 10 radii";
  }
  return {};
}

std::string check_site(const LevelGround& site, double radius) {
  if (!(std::abs(site.latitude) <= pi / 2) || !std::isfinite(site.longitude)) {
    return "a latitude from -90 to 90 degrees, and a finite longitude";
  }
  if (!is_possible_height(site.altitude, radius)) {
    return "an altitude above the body's centre, and within 10 radii";
  }
  if (!(site.radius > 0) || !std::isfinite(site.radius)) return "a finite radius above 0";
  return {};
}

}  // namespace

std::string check_terrain(const Terrain& terrain, double radius) {
  if (terrain.level.size() > site_limit) {
    return fmt::format("it has more than {} level sites", site_limit);
  }
  for (const LevelGround& site : terrain.level) {
    const std::string need = check_site(site, radius);
    if (!need.empty()) return fmt::format("its level site {} needs {}", quote(site.name), need);
  }
  return terrain.map ? check_map(*terrain.map, radius) : std::string();
}

}  // namespace periapse
