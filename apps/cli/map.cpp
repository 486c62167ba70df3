#include <fmt/format.h>

#include <algorithm>

#include "json.hpp"
#include "outputs.hpp"
#include "periapse/charts.hpp"
#include "periapse/text.hpp"
#include "planning.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

Vec3 parse_eye(const std::string& text) {
  if (std::ranges::count(text, ',') != 2)
    throw Refusal({"--eye: write it as x,y,z, such as --eye=0,-3000km,1000km"});
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  return {must(parse_length(text.substr(0, first)), "--eye"),
          must(parse_length(text.substr(first + 1, last - first - 1)), "--eye"),
          must(parse_length(text.substr(last + 1)), "--eye")};
}

void parse_size(std::string text, MapOptions& map) {
  std::ranges::replace(text, 'X', 'x');
  const std::vector<double> size = parse_numbers(text, 'x');
  if (size.size() != 2 || size[0] != std::floor(size[0]) || size[1] != std::floor(size[1])) {
    throw Refusal({"--size: write it as WIDTHxHEIGHT, such as 1920x1080"});
  }
  map.width = static_cast<int>(std::clamp(size[0], 0.0, 1e9));
  map.height = static_cast<int>(std::clamp(size[1], 0.0, 1e9));
}

MapOptions read_options(const Scenario& scenario, const PlanOptions& plan, const MapFlags& flags) {
  MapOptions map{.vessel = chosen_vessel(scenario, plan.vessel)};
  if (flags.focus) {
    std::visit([&](auto id) { map.focus = id; },
               must(find_target(scenario.world, *flags.focus), "--focus"));
  }
  if (flags.eye) map.eye = parse_eye(*flags.eye);
  if (flags.fov) map.vertical_fov = to_radians(*flags.fov);
  if (flags.size) parse_size(*flags.size, map);
  map.tolerance = flags.tolerance.value_or(map.tolerance);
  if (flags.method != "exact")
    map.method = flags.method == "area" ? LineMethod::area : LineMethod::uniform;
  return map;
}

}  // namespace

void map_command(const CommonOptions& common, PlanOptions plan, const MapFlags& flags) {
  Scenario scenario = open_scenario(common);
  check_picture(common, scenario.inputs);
  const World& world = scenario.world;
  const MapOptions map = read_options(scenario, plan, flags);
  if (!plan.vessel && std::holds_alternative<VesselId>(map.focus)) plan.vessel = flags.focus;
  apply_plan(scenario, plan);
  const auto executor = make_executor(common.threads);
  if (common.output)
    must(must(draw_map(world, map, executor.get())).save(*common.output, common.force));
  if (common.output && !common.json) {
    fmt::print("Wrote {}\n", printable(*common.output));
    return;
  }

  const std::vector<MapLine> lines = must(map_lines(world, map, executor.get()));
  if (common.json) {
    Json::print([&](Json& json) {
      json.objects("lines", lines, [&](const MapLine& line) {
        json.field("name", line.name);
        json.field("body", world.system()[line.body].name);
        json.array("points", line.points,
                   [&](const LineVertex& point) { json.value({point.x, point.y}); });
      });
    });
    return;
  }
  Table table({"Orbit of", "About", ">Points"});
  for (const MapLine& line : lines)
    table.add({line.name, world.system()[line.body].name, std::to_string(line.points.size())});
  table.print();
  fmt::print("\n{} in view. Add -o map.svg or -o map.png to draw them.\n",
             count_of(lines.size(), "line"));
}

}  // namespace periapse::cli
