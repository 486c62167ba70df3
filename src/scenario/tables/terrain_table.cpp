#include "scenario/tables/terrain_table.hpp"

#include <filesystem>
#include <utility>

#include "celestial/ground/smoothing.hpp"
#include "core/text.hpp"
#include "io/height_image.hpp"
#include "platform/paths.hpp"
#include "scenario/tables/landscape_table.hpp"

namespace periapse {
namespace {

HeightMap read_inline_map(const TomlTable& table) {
  const auto rows = table.rows("height_map");
  HeightMap map{rows.empty() ? 0 : rows.front().size(), rows.size(), {}};
  for (const std::vector<double>& row : rows) {
    if (row.size() != map.columns) {
      table.refuse_at("height_map", "the rows of a height map must be of one length");
    }
    map.heights.insert(map.heights.end(), row.begin(), row.end());
  }
  return map;
}

HeightMap read_image_map(const TomlTable& table) {
  const std::string path = table.path("height_map");
  std::error_code error;
  if (!std::filesystem::exists(platform::to_path(path), error)) {
    table.refuse_at("height_map", "there is no file " + quote(path));
  }
  const double lowest = table.length("lowest");
  const double highest = table.length("highest");
  if (highest < lowest) table.refuse_at("highest", R"("highest" is below "lowest")");
  return read_height_image(path, lowest, highest);
}

LevelGround read_site(const TomlTable& table) {
  table.allow({"name", "latitude", "longitude", "altitude", "radius"});
  return {table.text("name", ""), table.angle("latitude"), table.angle("longitude"),
          table.length("altitude"), table.length("radius")};
}

/// A site takes the place of an earlier one of its name.
void add_site(std::vector<LevelGround>& level, LevelGround site) {
  std::erase_if(level, [&](const LevelGround& earlier) {
    return !site.name.empty() && earlier.name == site.name;
  });
  level.push_back(std::move(site));
}

void read_ore(const TomlTable& table, Terrain& terrain) {
  const std::vector<double> shares =
      table.is_list("ore") ? table.numbers("ore") : std::vector(2, table.number("ore"));
  if (shares.size() != 2 || shares[0] < 0 || shares[0] > shares[1] || shares[1] > 1)
    table.refuse_at("ore", "the ore is a share from 0 to 1, or [least, most]");
  terrain.least_ore = shares[0];
  terrain.most_ore = shares[1];
}

void edit_landscape(const TomlTable& table, double radius, Terrain& terrain) {
  Landscape landscape;
  landscape.radius = radius;
  if (terrain.landscape) landscape = *terrain.landscape;
  read_landscape(table, landscape);
  for (const TomlTable& site : table.tables("level")) add_site(landscape.level, read_site(site));
  terrain.landscape = std::make_shared<const Landscape>(std::move(landscape));
}

}  // namespace

void read_terrain(const TomlTable& table, double radius, Terrain& terrain) {
  table.allow({"solid", "ocean", "sea_density", "smooth", "height_map", "lowest", "highest",
               "landscape", "biomes", "level", "ore"});
  terrain.is_solid =
      table.flag("solid", terrain.is_solid || table.has("height_map") || table.has("landscape"));
  if (table.flag("smooth", !terrain.is_solid)) make_smooth(terrain);
  if (table.has("landscape")) edit_landscape(table.table("landscape"), radius, terrain);
  if (table.has("biomes")) terrain.biomes.clear();
  for (const TomlTable& biome : table.tables("biomes")) terrain.biomes.push_back(read_biome(biome));
  terrain.sea_density = table.number("sea_density", terrain.sea_density);
  terrain.has_ocean = table.flag("ocean", terrain.has_ocean);
  if (table.has("ore")) read_ore(table, terrain);
  const bool has_image = table.has("height_map") && !table.is_list("height_map");
  for (const TomlTable::Key key : {"lowest", "highest"}) {
    if (table.has(key) && !has_image) {
      table.refuse_at(key, quote(key) + " goes with a height map that is an image");
    }
  }
  if (table.has("height_map")) {
    terrain.map = std::make_shared<const HeightMap>(has_image ? read_image_map(table)
                                                              : read_inline_map(table));
  }
  for (const TomlTable& site : table.tables("level")) add_site(terrain.level, read_site(site));
}

}  // namespace periapse
