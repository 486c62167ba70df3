#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/baking.hpp"
#include "periapse/charts.hpp"
#include "periapse/files.hpp"
#include "periapse/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

/// Keeps the items with this name, if one is given. `flag` is blamed if there are none.
template <class Item, class NameOf>
void keep_named(std::vector<Item>& items, const std::optional<std::string>& name,
                std::string_view flag, const NameOf& name_of) {
  if (!name) return;
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), name_of);
  std::erase_if(items, [&](const Item& item) { return name_of(item) != *name; });
  if (items.empty())
    throw Refusal(
        {fmt::format("{}: \"{}\" is not one of: {}", flag, *name, fmt::join(names, ", "))});
}

void write_cube(Json& json, const DragCube& cube) {
  json.field("name", cube.name);
  for (const auto& [key, faces] : {std::pair{"area", &cube.area},
                                   {"cd", &cube.coefficient},
                                   {"depth", &cube.depth},
                                   {"outline", &cube.outline}}) {
    json.array(key, *faces, [&](double value) { json.value(value); });
  }
  json.field("centre", cube.centre);
  json.field("size", cube.size);
}

/// To the millimetre, and never as "-0.000".
std::string format_vector(Vec3 vector, std::string_view separator) {
  const auto tidy = [](double value) { return std::abs(value) < 0.0005 ? 0 : value; };
  return fmt::format(
      "{:.3f}", fmt::join(std::array{tidy(vector.x), tidy(vector.y), tidy(vector.z)}, separator));
}

std::string colliders_of(const BakedPose& pose) {
  if (pose.colliders.empty()) return {};
  const auto triggers =
      static_cast<std::size_t>(std::ranges::count(pose.colliders, Role::trigger, &Component::role));
  return "; " + count_of(pose.colliders.size() - triggers, "collider") +
         (triggers > 0 ? " and " + count_of(triggers, "trigger") : "");
}

void print_pose(const BakedPart& part, const BakedPose& pose) {
  const DragCube cube = part.in_file_axes(pose.cube);
  fmt::print("{}, cube {}\n{} m, centred at ({}){}\n\n", printable(part.name), printable(cube.name),
             format_vector(cube.size, " × "), format_vector(cube.centre, ", "), colliders_of(pose));
  Table table({"Face", ">Area m²", ">Outline m²", ">Cd", ">Depth m"});
  for (std::size_t face = 0; const char* name : {"+X", "-X", "+Y", "-Y", "+Z", "-Z"}) {
    table.add({name, fmt::format("{:.4f}", cube.area.at(face)),
               fmt::format("{:.4f}", cube.outline.at(face)),
               fmt::format("{:.4f}", cube.coefficient.at(face)),
               fmt::format("{:.3f}", cube.depth.at(face))});
    ++face;
  }
  table.print();
}

void print_parts(const std::vector<BakedPart>& parts) {
  for (const BakedPart& part : parts) {
    for (const BakedPose& pose : part.poses) {
      if (&pose != &parts.front().poses.front()) fmt::print("\n");
      print_pose(part, pose);
    }
  }
}

}  // namespace

void bake_command(const CommonOptions& common, const BakingOptions& options) {
  check_picture(common, {common.input});
  if (options.export_to)
    must(check_output(*options.export_to, OutputKind::drag_cubes, {common.input}, common.force));
  std::vector<BakedPart> parts = must_load([&](auto* warnings) {
    return bake_file(common.input, {options.resolution, common.game.value_or("")}, warnings);
  });
  keep_named(parts, options.part, "--part", [](const BakedPart& part) { return part.name; });
  for (BakedPart& part : parts) {
    keep_named(part.poses, options.cube, "--cube",
               [](const BakedPose& pose) { return pose.cube.name; });
  }

  if (options.export_to) must(save_drag_cubes(parts, *options.export_to, common.force));
  if (common.output)
    must(draw_cube_views(parts.front(), parts.front().poses.front())
             .save(*common.output, common.force));
  if (!common.json) {
    print_parts(parts);
    return;
  }
  Json::print([&](Json& json) {
    json.objects("parts", parts, [&](const BakedPart& part) {
      json.field("name", part.name);
      json.objects("cubes", part.poses,
                   [&](const BakedPose& pose) { write_cube(json, part.in_file_axes(pose.cube)); });
    });
  });
}

}  // namespace periapse::cli
