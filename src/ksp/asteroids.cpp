#include "ksp/asteroids.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "io/game_units.hpp"

namespace periapse::ksp {
namespace {

/// One that has been visited names its model, as "Procedural/PA_D". Until then it is a vessel of
/// its own, whose size the tracking station has as a number.
char size_class_of(const ConfigNode& node, const ConfigNode& vessel) {
  constexpr int middle = 2;  // the game's default, C
  const ConfigNode* module = find_module(node, {"ModuleAsteroid", "ModuleComet"});
  const std::string_view model = module != nullptr ? module->text("prefabBaseURL") : "";
  if (!model.empty()) return model.back();
  const ConfigNode* discovery = vessel.child("DISCOVERY");
  const int size = discovery != nullptr ? discovery->integer("size", middle) : middle;
  return static_cast<char>('A' + std::clamp(size, 0, 'I' - 'A'));
}

}  // namespace

bool has_size_classes(const PartType& type) {
  return std::ranges::count(type.cubes, "TypeA", &DragCube::name) > 0;
}

void size_asteroid(Part& part, const ConfigNode& node, const ConfigNode& vessel,
                   const Catalogue& catalogue) {
  if (!has_size_classes(*part.type)) return;
  PartType type = *part.type;
  const std::string name = std::string("Type") + size_class_of(node, vessel);
  const auto own = std::ranges::find(part.type->cubes, name, &DragCube::name);
  type.cubes = {own != part.type->cubes.end() ? *own : part.type->cubes.front()};
  type.shapes = {{.shape = Sphere{type.cubes[0].size.x / 2}, .colour = {150, 154, 162}}};
  type.variants.clear();
  part.variant = 0;
  const auto compiled = catalogue.compile(std::move(type));
  if (!compiled) node.origin.refuse(compiled.error().message);
  part.type = *compiled;
}

}  // namespace periapse::ksp
