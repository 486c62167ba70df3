#include "scenario/maps/kittopia.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "core/text.hpp"
#include "io/config_node.hpp"
#include "io/height_image.hpp"

namespace periapse {
namespace {

using ksp::ConfigNode;

constexpr std::size_t mapped_biome_limit = 256;

/// In m: each stock body's `mapMaxHeight`.
constexpr std::array<std::pair<std::string_view, double>, 15> stock_whites = {{{"Moho", 8000},
                                                                               {"Eve", 10'000},
                                                                               {"Gilly", 9000},
                                                                               {"Kerbin", 9600},
                                                                               {"Mun", 9000},
                                                                               {"Minmus", 4000},
                                                                               {"Duna", 10'500},
                                                                               {"Ike", 20'000},
                                                                               {"Dres", 8000},
                                                                               {"Laythe", 4096},
                                                                               {"Vall", 20'000},
                                                                               {"Tylo", 16'000},
                                                                               {"Bop", 30'000},
                                                                               {"Pol", 6000},
                                                                               {"Eeloo", 6000}}};

/// The first node of that name, at any depth. A patch's `@` or `%` before it is ignored.
const ConfigNode* find_node(const ConfigNode& parent, std::string_view name) {
  for (const ConfigNode& child : parent.children) {
    const bool is_patch = child.name.starts_with('@') || child.name.starts_with('%');
    if (equal_ignoring_case(child.name.substr(is_patch ? 1 : 0), name)) return &child;
    if (const ConfigNode* found = find_node(child, name)) return found;
  }
  return nullptr;
}

std::optional<double> read_white(const ConfigNode& root) {
  const ConfigNode* ground = find_node(root, "PQS");
  const ksp::ConfigValue* value = ground != nullptr ? ground->find("mapMaxHeight") : nullptr;
  if (value == nullptr) return std::nullopt;
  const double white = value->number();
  if (white <= 0 || white > 1e9)
    value->origin.refuse("mapMaxHeight must be above 0, and in metres");
  return white;
}

/// "0.5, 0.2, 1, 1", "RGBA(128, 51, 255, 255)" or "#8033ff", as Kopernicus takes them.
Colour read_biome_colour(ksp::ConfigValue value) {
  if (value.text.starts_with('#') && value.text.size() >= 7) {
    const char* const digits = value.text.data() + 1;
    unsigned rgb = 0;
    if (std::from_chars(digits, digits + 6, rgb, 16).ptr == digits + 6) {
      return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
              static_cast<std::uint8_t>(rgb)};
    }
  }
  const bool is_in_bytes = value.text.starts_with("RGB") && value.text.ends_with(')');
  if (is_in_bytes) {
    value.text.remove_suffix(1);
    value.text.remove_prefix(value.text.find('(') + 1);
  }
  const std::vector<double> channels = value.numbers(3);
  const auto byte = [&](std::size_t i) {
    const double shade = std::round(channels[i] * (is_in_bytes ? 1 : 255));
    return static_cast<std::uint8_t>(std::clamp(shade, 0.0, 255.0));
  };
  return {byte(0), byte(1), byte(2)};
}

std::vector<Biome> read_biome_list(const ConfigNode& root) {
  const ConfigNode* list = find_node(root, "Biomes");
  if (list == nullptr) return {};
  if (list->children.size() > mapped_biome_limit) list->origin.refuse("there are over 256 biomes");
  std::vector<Biome> biomes;
  for (const ConfigNode& node : list->children) {
    if (node.text("name").empty()) node.origin.refuse("this biome has no name");
    biomes.push_back({std::string(node.text("name")), read_biome_colour(node.get("color"))});
  }
  return biomes;
}

/// Pixel (x, y) of a w by h image is the point at 90° - 360° x / w east and 90° - 180° (y + 1) / h
/// north. That is 3w/4 - x cells from 180° W, so each row is reversed and turned by whole cells,
/// and the offsets take the rest: no sample is interpolated.
template <class Map, class Cell>
void unmirror(Map& map, std::vector<Cell>& cells) {
  const auto first = static_cast<std::ptrdiff_t>(3 * map.columns / 4);  // the column of x = 0
  for (std::size_t row = 0; row < map.rows; ++row) {
    const std::span line = std::span(cells).subspan(row * map.columns, map.columns);
    std::reverse(line.begin(), line.begin() + first + 1);
    std::reverse(line.begin() + first + 1, line.end());
  }
  map.column_offset = static_cast<double>(3 * map.columns % 4) / 4;
  map.row_offset = 1;
}

}  // namespace

KittopiaConfig read_kittopia_config(const std::string& path, const std::string& body) {
  KittopiaConfig config;
  if (!path.empty()) {
    const ksp::ConfigFile file = ksp::ConfigFile::read(path);
    config = {read_white(file.root()), read_biome_list(file.root())};
  }
  for (const auto& [name, white] : stock_whites) {
    if (!config.white && equal_ignoring_case(name, body)) config.white = white;
  }
  return config;
}

HeightMap read_kittopia_heights(const std::string& path, double white) {
  HeightMap map = read_height_image(path, 0, white);
  unmirror(map, map.heights);
  return map;
}

BiomeMap read_kittopia_biomes(const std::string& path, const std::vector<Biome>& biomes) {
  BiomeMap map = read_biome_image(path, biomes);
  unmirror(map, map.biomes);
  return map;
}

}  // namespace periapse
