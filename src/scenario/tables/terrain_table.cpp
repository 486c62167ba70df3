#include "scenario/tables/terrain_table.hpp"

#include <filesystem>

#include "core/text.hpp"
#include "io/height_image.hpp"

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
  if (!std::filesystem::exists(path, error)) {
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
void add_site(Terrain& terrain, LevelGround site) {
  std::erase_if(terrain.level, [&](const LevelGround& earlier) {
    return !site.name.empty() && earlier.name == site.name;
  });
  terrain.level.push_back(std::move(site));
}

void read_ore(const TomlTable& table, Terrain& terrain) {
  const std::vector<double> shares =
      table.is_list("ore") ? table.numbers("ore") : std::vector(2, table.number("ore"));
  if (shares.size() != 2 || shares[0] < 0 || shares[0] > shares[1] || shares[1] > 1)
    table.refuse_at("ore", "the ore is a share from 0 to 1, or [least, most]");
  terrain.least_ore = shares[0];
  terrain.most_ore = shares[1];
}

}  // namespace

void read_terrain(const TomlTable& table, Terrain& terrain) {
  table.allow({"solid", "ocean", "height_map", "lowest", "highest", "level", "ore"});
  terrain.is_solid = table.flag("solid", terrain.is_solid || table.has("height_map"));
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
  for (const TomlTable& site : table.tables("level")) add_site(terrain, read_site(site));
}

}  // namespace periapse
