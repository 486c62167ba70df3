// The ground at many places, and its statistics.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/parallel.hpp"
#include "core/refusal.hpp"
#include "io/csv_reader.hpp"
#include "io/raw_file.hpp"
#include "periapse/maps.hpp"
#include "periapse/portable_math.hpp"

namespace periapse {
namespace {

constexpr std::size_t survey_grain = 2048;
constexpr std::size_t summary_samples = 100'000;  // a share is then good to about 0.1%

std::vector<Coordinates> read_coordinates(const std::string& path) {
  static constexpr std::array<CsvColumn, 2> columns = {{{"latitude", "deg"}, {"longitude", "deg"}}};
  std::vector<Coordinates> places;
  for (CsvReader table(path, columns); table.next_row();) {
    places.push_back({table.number(0), table.number(1)});
    if (!places.back().is_valid()) {
      refuse(
          fmt::format("latitude is {}, but must be from -90 to 90 degrees", quote(table.text(0))),
          path, table.line());
    }
  }
  return places;
}

/// Fibonacci's lattice, in which each place stands for the same area.
std::vector<Coordinates> even_spread(std::size_t count) {
  constexpr double golden_angle = 137.50776405003785;  // degrees
  std::vector<Coordinates> places(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto index = static_cast<double>(i);
    places[i] = {to_degrees(portable::asin((2 * index + 1) / static_cast<double>(count) - 1)),
                 index * golden_angle};
  }
  return places;
}

double ground_quantile(std::vector<GroundPoint>& points, double GroundPoint::* member,
                       double share) {
  const auto place =
      points.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(points.size()));
  std::ranges::nth_element(points, place, {}, member);
  return (*place).*member;
}

std::vector<GroundSummary::BiomeShare> biome_shares(const std::vector<Biome>& biomes,
                                                    std::span<const GroundPoint> points) {
  using Share = GroundSummary::BiomeShare;
  std::vector<Share> shares;
  for (const Biome& biome : biomes) {
    auto same = std::ranges::find(shares, biome.name, &Share::name);
    if (same == shares.end()) same = shares.insert(same, {biome.name, biome.colour});
    same->share += static_cast<double>(std::ranges::count(points, &biome, &GroundPoint::biome)) /
                   static_cast<double>(points.size());
  }
  std::ranges::stable_sort(shares, std::greater(), &Share::share);
  return shares;
}

}  // namespace

Result<std::vector<Coordinates>> load_coordinates(const std::string& path) {
  return catch_refusal([&] { return read_coordinates(path); });
}

std::vector<GroundPoint> survey_ground(const World& world, BodyId body,
                                       std::span<const Coordinates> places, Executor* executor) {
  std::vector<GroundPoint> points(places.size());
  for_each_chunk(executor, places.size(), survey_grain, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) points[i] = world.ground_at(body, places[i].point());
  });
  return points;
}

GroundSummary summarise_ground(const World& world, BodyId body, Executor* executor) {
  const Terrain& terrain = world.system()[body].terrain;
  std::vector<GroundPoint> points =
      survey_ground(world, body, even_spread(summary_samples), executor);
  const auto is_sea = [&](const GroundPoint& it) { return terrain.has_ocean && it.height < 0; };
  const auto [lowest, highest] = std::ranges::minmax(points, {}, &GroundPoint::height);
  GroundSummary summary{
      .lowest = lowest.height,
      .highest = highest.height,
      .sea_share = static_cast<double>(std::ranges::count_if(points, is_sea)) / summary_samples,
      .biomes = biome_shares(terrain.biomes, points)};
  if (summary.sea_share < 1) std::erase_if(points, is_sea);
  for (auto& [share, height, slope] : summary.quantiles) {
    height = ground_quantile(points, &GroundPoint::height, share);
    slope = ground_quantile(points, &GroundPoint::slope, share);
  }
  return summary;
}

std::string_view kind_of_ground(const Terrain& terrain) {
  if (!terrain.is_solid) return "none";
  if (terrain.model) return "model";
  if (terrain.map) return "map";
  return terrain.landscape ? "stand-in" : "smooth";
}

std::string describe_ground(const Terrain& terrain) {
  if (!terrain.is_solid) return "no ground";
  if (terrain.model) return "the host's own ground";
  if (!terrain.map)
    return terrain.landscape ? "a seeded stand-in, whose places are made up" : "a smooth sphere";
  const std::string name = file_name_of(terrain.map->file);
  return name.empty() ? "a map" : "the map " + name;
}

}  // namespace periapse
