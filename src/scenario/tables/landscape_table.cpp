#include "scenario/tables/landscape_table.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace periapse {
namespace {

std::vector<std::vector<double>> rows_of(const TomlTable& table, TomlTable::Key key,
                                         std::size_t width, std::string_view form) {
  auto rows = table.rows(key);
  for (const std::vector<double>& row : rows) {
    if (row.size() != width)
      table.refuse_at(key, fmt::format("each row of {} is {}", quote(key), form));
  }
  return rows;
}

void read_craters(const TomlTable& table, Landscape::Craters& craters) {
  table.allow({"largest", "smallest", "depth", "density"});
  craters = {table.length("largest", craters.largest), table.length("smallest", craters.smallest),
             table.number("depth", craters.depth), table.number("density", craters.density)};
}

}  // namespace

void read_landscape(const TomlTable& table, Landscape& landscape) {
  table.allow({"seed", "heights", "waves", "province", "contrast", "ridges", "craters", "landmarks",
               "level"});
  landscape.seed =
      static_cast<std::uint32_t>(table.integer("seed", static_cast<int>(landscape.seed)));
  if (table.has("heights") || landscape.heights.empty())
    landscape.heights = table.numbers("heights");
  if (table.has("waves") || landscape.waves.empty()) {
    landscape.waves.clear();
    for (const auto& row : rows_of(table, "waves", 2, "[length, amplitude]"))
      landscape.waves.push_back({row[0], row[1]});
  }
  landscape.province = table.length("province", landscape.province);
  landscape.contrast = table.number("contrast", landscape.contrast);
  landscape.ridges = table.number("ridges", landscape.ridges);
  if (table.has("craters")) read_craters(table.table("craters"), landscape.craters);
  if (!table.has("landmarks")) return;
  landscape.landmarks.clear();
  for (const auto& row : rows_of(table, "landmarks", 4, "[latitude, longitude, height, radius]"))
    landscape.landmarks.push_back({to_radians(row[0]), to_radians(row[1]), row[2], row[3]});
}

Biome read_biome(const TomlTable& table) {
  table.allow({"name", "colour", "above", "below", "north_of", "south_of", "steeper_than", "crater",
               "near"});
  Biome biome{.name = table.text("name"),
              .colour = table.colour("colour", {128, 128, 128}),
              .lowest = table.length("above", -infinity),
              .highest = table.length("below", infinity),
              .south = table.angle("north_of", -pi / 2),
              .north = table.angle("south_of", pi / 2),
              .least_slope = table.angle("steeper_than", 0),
              .is_crater = table.flag("crater", false)};
  if (!table.has("near")) return biome;
  const std::vector<double> region = table.numbers("near");
  if (region.size() != 3)
    table.refuse_at("near", R"("near" is [latitude, longitude, radius], all in degrees)");
  biome.latitude = to_radians(region[0]);
  biome.longitude = to_radians(region[1]);
  biome.radius = to_radians(region[2]);
  return biome;
}

}  // namespace periapse
