#include <algorithm>

#include "core/text.hpp"
#include "ksp/asteroids.hpp"
#include "ksp/part_fitting.hpp"

namespace periapse::ksp {
namespace {

double volume_of(const DragCube& cube) { return cube.size.x * cube.size.y * cube.size.z; }

/// Cube A is the end of a part's clip and B its start. Most clips deploy, but a ladder's retracts.
bool is_stowed_at_clip_end(const PartType& type) {
  if (type.has<Bay>()) return type.figures<Bay>().shut_at_clip_end;
  const auto end = std::ranges::find(type.cubes, "A", &DragCube::name);
  const auto start = std::ranges::find(type.cubes, "B", &DragCube::name);
  return end != type.cubes.end() && start != type.cubes.end() &&
         volume_of(*end) < volume_of(*start) / 2;
}

/// None for a pose that flight never reaches.
std::optional<double> deployment_for(const std::string& name, const PartType& type) {
  if (std::ranges::count(type.variants, name, &PartVariant::name) > 0) return 0;
  const std::string word = to_lower(name);
  if (word == "a" || word == "b") return (word == "a") != is_stowed_at_clip_end(type) ? 1 : 0;
  if (word == "semideployed") return 0.5;
  if (word == "deployed" || word.starts_with("extended")) return 1;
  for (const std::string_view stowed :
       {"default", "clean", "fairing", "neutral", "packed", "retracted"}) {
    if (word == stowed) return 0;
  }
  return std::nullopt;
}

/// The game bakes a tube with its hole; most authors then fill that in by hand, but not all.
void outline_tube(const PartType& type, DragCube& cube) {
  const auto* tube =
      type.shapes.size() == 1 ? std::get_if<Cylinder>(&type.shapes[0].shape) : nullptr;
  // Round and unbroken, unlike a beam or a truss, and no narrower than the smallest stack.
  const bool has_walls = std::min(cube.area[0], cube.area[2]) > 0.85 * cube.size.x * cube.size.z &&
                         std::max(cube.coefficient[0], cube.coefficient[2]) < 0.85 &&
                         cube.size.x > 0.5;
  if (tube == nullptr || tube->inner_radius == 0 || !has_walls) return;
  cube.outline[4] = cube.outline[5] = tidy(pi * tube->radius * tube->radius);
}

}  // namespace

void assign_cubes(PartType& type) {
  if (type.cubes.empty()) return;
  // As variants, the classes do not blend, and one that no save has sized is the smallest.
  if (has_size_classes(type) && type.variants.empty()) {
    for (const DragCube& cube : type.cubes) type.variants.push_back({cube.name, 0, {}});
  }
  std::vector<DragCube> used;
  for (DragCube cube : type.cubes) {
    const auto deployment = deployment_for(cube.name, type);
    if (!deployment) continue;
    cube.deployment = *deployment;
    cube.shrouded = equal_ignoring_case(cube.name, "Fairing");
    outline_tube(type, used.emplace_back(std::move(cube)));
  }
  if (used.empty()) used = {std::ranges::min(type.cubes, {}, volume_of)};
  type.cubes = std::move(used);
}

}  // namespace periapse::ksp
