#include "ksp/tailoring.hpp"

#include <algorithm>
#include <utility>

#include "io/game_units.hpp"
#include "ksp/part_fitting.hpp"
#include "ksp/scaling.hpp"

namespace periapse::ksp {
namespace {

/// A clamp's tower is stretched to the editor's floor, and the craft is launched at that height.
/// A save has only the tower's own length, which starts above the clamp's origin.
Vec3 read_plumb(const ConfigNode& part) {
  constexpr double tower_head = 0.66;  // m
  constexpr double tallest = 1000;     // m
  const auto plumb = [&](double depth, const Rotation& tower) {
    return depth > 0 && depth < tallest ? tower * Vec3{0, 0, -depth} : Vec3{};
  };
  if (part.find("pos") != nullptr && part.find("rot") != nullptr)
    return plumb(read_vector(part.get("pos")).z, read_rotation(part.get("rot")).inverse());
  const ConfigNode* clamp = find_module(part, {"LaunchClamp"});
  if (clamp == nullptr) return {};
  const ConfigValue* turn = clamp->find("towerRot");
  return plumb(clamp->number("height", 0) - tower_head,
               turn != nullptr ? read_rotation(*turn) : Rotation{});
}

/// The tower is a clamp's first shape. It keeps its head, and stands upright from there.
void stretch_tower(PartType& type, Vec3 plumb) {
  auto* slab = type.shapes.empty() ? nullptr : std::get_if<Slab>(&type.shapes.front().shape);
  if (slab == nullptr) return;
  Pose& pose = type.shapes.front().pose;
  const Vec3 down = normalized(plumb);
  const Vec3 head = pose * Vec3{0, 0, slab->size.z / 2};
  slab->size.z = std::max(length(plumb) - dot(head, down), slab->size.x);
  pose = {head + down * (slab->size.z / 2), Rotation::between({0, 0, -1}, down)};
}

bool has_hidden_shroud(const ConfigNode& part, const PartType& type) {
  const ConfigNode* shroud = find_module(part, {"ModuleJettison"});
  const auto shrouded = std::ranges::count(type.cubes, true, &DragCube::shrouded);
  return shroud != nullptr && shrouded > 0 && shrouded < std::ssize(type.cubes) &&
         shroud->flag("shroudHideOverride", false);
}

}  // namespace

Tailoring read_tailoring(const ConfigNode& part, const PartType& type) {
  const auto [x, y, z] = type.has<Clamp>() ? tidy(read_plumb(part)) : Vec3{};
  return {scale_of(part), has_hidden_shroud(part, type), {x, y, z}};
}

PartType tailored_type(PartType type, const Tailoring& tailoring) {
  if (tailoring.scale != 1) type = scaled_type(std::move(type), tailoring.scale);
  if (tailoring.drops_shroud)
    std::erase_if(type.cubes, [](const DragCube& cube) { return cube.shrouded; });
  if (const auto [x, y, z] = tailoring.plumb; Vec3{x, y, z} != Vec3{})
    stretch_tower(type, {x, y, z});
  return type;
}

}  // namespace periapse::ksp
