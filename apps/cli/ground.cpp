#include <fmt/format.h>

#include <ranges>

#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/ground_chart.hpp"
#include "periapse/text.hpp"
#include "platform/paths.hpp"
#include "table.hpp"

namespace periapse::cli {
namespace {

Coordinates parse_coordinates(std::string text) {
  std::erase(text, ' ');
  const std::vector<double> angles = parse_numbers(text, ',');
  if (angles.size() != 2)
    throw Refusal({"--at: write it as LAT,LON in degrees, such as --at=-0.1,-74.6"});
  const Coordinates place{angles[0], angles[1]};
  if (!place.is_valid()) throw Refusal({"--at: the latitude comes first, and is from -90 to 90"});
  return place;
}

std::vector<Coordinates> places_of(const GroundOptions& options) {
  std::vector<Coordinates> places;
  if (options.table) places = must(load_coordinates(*options.table));
  const auto typed = options.places | std::views::transform(parse_coordinates);
  places.insert(places.begin(), typed.begin(), typed.end());
  return places;
}

void write_points(std::span<const Coordinates> places, std::span<const GroundPoint> points) {
  Json::print([&](Json& json) {
    json.objects("points", std::views::iota(std::size_t{0}, places.size()), [&](std::size_t i) {
      json.field("latitude", places[i].latitude);
      json.field("longitude", places[i].longitude);
      json.field("height", points[i].height);
      json.field("slope", to_degrees(points[i].slope));
      json.key("biome");
      if (points[i].biome != nullptr) {
        json.value(points[i].biome->name);
      } else {
        json.value(nullptr);
      }
    });
  });
}

void print_points(std::span<const Coordinates> places, std::span<const GroundPoint> points) {
  Table table({">Latitude", ">Longitude", ">Height", ">Slope", "Biome"});
  for (std::size_t i = 0; i < places.size(); ++i) {
    table.add({fmt::format("{:.4f}°", places[i].latitude),
               fmt::format("{:.4f}°", places[i].longitude),
               fmt::format("{:.1f} m", points[i].height),
               fmt::format("{:.1f}°", to_degrees(points[i].slope)),
               points[i].biome != nullptr ? points[i].biome->name : ""});
  }
  table.print();
}

void write_ground_summary(const Body& body, const GroundSummary& summary) {
  Json::print([&](Json& json) {
    json.field("body", body.name);
    json.field("ground", kind_of_ground(body.terrain));
    json.field("lowest", summary.lowest);
    json.field("highest", summary.highest);
    json.field("sea_share", summary.sea_share);
    json.objects("quantiles", summary.quantiles, [&](const GroundSummary::Quantile& quantile) {
      json.field("share", quantile.share);
      json.field("height", quantile.height);
      json.field("slope", to_degrees(quantile.slope));
    });
    json.objects("biomes", summary.biomes, [&](const GroundSummary::BiomeShare& biome) {
      json.field("name", biome.name);
      json.field("share", biome.share);
    });
  });
}

void print_kind_of_ground(const Body& body) {
  fmt::print("{}: {}\n", printable(body.name), printable(describe_ground(body.terrain)));
}

void print_ground_summary(const Body& body, const GroundSummary& summary) {
  print_kind_of_ground(body);
  fmt::print("Heights from {:.0f} m to {:.0f} m", summary.lowest, summary.highest);
  if (summary.sea_share > 0) fmt::print("; the sea covers {:.0f}%", 100 * summary.sea_share);
  fmt::print("\n\n");
  Table quantiles({">Of the land", ">Is no higher than", ">Is no steeper than"});
  for (const auto& [share, height, slope] : summary.quantiles) {
    quantiles.add({fmt::format("{:.0f}%", 100 * share), fmt::format("{:.0f} m", height),
                   fmt::format("{:.1f}°", to_degrees(slope))});
  }
  quantiles.print();
  Table biomes({"Biome", ">Area"});
  for (const GroundSummary::BiomeShare& biome : summary.biomes)
    biomes.add({biome.name, fmt::format("{:.1f}%", 100 * biome.share)});
  if (!summary.biomes.empty()) fmt::print("\n");
  biomes.print();
}

}  // namespace

void ground_command(const CommonOptions& common, const GroundOptions& options) {
  const auto system = open_system(common);
  const BodyId id = must(system->find(options.body));
  if (!(*system)[id].terrain.is_solid)
    throw Refusal({printable((*system)[id].name) + " has no ground"});
  const std::vector<Coordinates> places = places_of(options);
  const World world(with_terrain(system, common, id));
  std::vector<std::string> inputs = world.system().inputs();
  if (options.table)
    inputs.push_back(platform::to_utf8(platform::absolute(platform::to_path(*options.table))));
  check_picture(common, inputs);

  const auto executor = make_executor(common.threads);
  if (common.output)
    must(draw_ground(world, id, places, executor.get()).save(*common.output, common.force));
  if (options.table || !places.empty()) {
    if (!common.json) print_kind_of_ground(world.system()[id]);
    (common.json ? write_points : print_points)(places,
                                                survey_ground(world, id, places, executor.get()));
  } else {
    (common.json ? write_ground_summary : print_ground_summary)(
        world.system()[id], summarise_ground(world, id, executor.get()));
  }
  if (common.output && !common.json) fmt::print("\nWrote {}\n", printable(*common.output));
}

}  // namespace periapse::cli
