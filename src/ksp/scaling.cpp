#include "ksp/scaling.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "core/overloaded.hpp"
#include "io/game_units.hpp"
#include "modules/kind.hpp"

namespace periapse::ksp {
namespace {

struct Exponent {
  std::string_view kind;
  std::string_view figure;
  double power;
};

constexpr auto exponents = std::to_array<Exponent>({{"engine", "thrust", 2.5},
                                                    {"engine", "minimum_thrust", 2.5},
                                                    {"engine", "position", 1},
                                                    {"engine", "charge_output", 3},
                                                    {"rcs", "thrust", 2.5},
                                                    {"rcs", "positions", 1},
                                                    {"intake", "area", 2},
                                                    {"reaction_wheel", "torque", 3},
                                                    {"reaction_wheel", "charge_rate", 3},
                                                    {"decoupler", "impulse", 2.5},
                                                    {"docking_port", "position", 1},
                                                    {"docking_port", "pull", 2},
                                                    {"wing", "lift", 2},
                                                    {"wheel", "contact", 1},
                                                    {"wheel", "radius", 1},
                                                    {"wheel", "travel", 1},
                                                    {"bay", "centre", 1},
                                                    {"bay", "radius", 1},
                                                    {"bay", "length", 1},
                                                    {"bay", "lookup_radius", 1},
                                                    {"light", "charge_rate", 2},
                                                    {"antenna", "power", 2},
                                                    {"radiator", "cooling", 2},
                                                    {"converter", "inputs", 3},
                                                    {"converter", "outputs", 3},
                                                    {"drill", "inputs", 3},
                                                    {"drill", "outputs", 3},
                                                    {"drill", "reach", 1},
                                                    {"generator", "charge_output", 2}});

void scale_figure(const periapse::Figure& figure, double factor) {
  std::visit(Overloaded{[&](double* value) { *value *= factor; },
                        [&](Vec3* value) { *value = *value * factor; },
                        [&](std::vector<Vec3>* points) {
                          for (Vec3& point : *points) point = point * factor;
                        },
                        [&](std::vector<ResourceRate>* rates) {
                          for (ResourceRate& own : *rates) own.rate *= factor;
                        },
                        [](const auto& /*other*/) {}},
             figure.place);
}

void scale_module(ModuleType& module, double scale) {
  for (const periapse::Figure& figure : behaviour_of(module).list_figures(module)) {
    for (const auto& [kind, key, power] : exponents) {
      if (kind == module.kind->name && key == figure.key)
        scale_figure(figure, elementary::pow(scale, power));
    }
  }
  // What needs no sun goes by its volume, and not its area.
  if (auto* generator = std::any_cast<Generator>(&module.figures);
      generator != nullptr && !generator->is_solar)
    generator->charge_output *= scale;
}

void scale_shapes(std::vector<Component>& shapes, double scale) {
  for (Component& component : shapes) {
    component.pose.position = component.pose.position * scale;
    if (component.joint)
      component.joint->slide =
          component.joint->slide * (component.joint->channel == Channel::servo ? 1 : scale);
    std::visit(Overloaded{[](std::monostate) {},
                          [&](Cylinder& it) {
                            it = {it.radius * scale, it.height * scale, it.inner_radius * scale};
                          },
                          [&](Cone& it) {
                            it = {it.bottom_radius * scale, it.top_radius * scale,
                                  it.height * scale};
                          },
                          [&](Slab& it) { it.size = it.size * scale; },
                          [&](Sphere& it) { it.radius *= scale; },
                          [&](Mesh& it) {
                            TriangleMesh mesh = *it;
                            for (Vec3& vertex : mesh.vertices) vertex = vertex * scale;
                            it = std::make_shared<const TriangleMesh>(std::move(mesh));
                          }},
               component.shape);
    scale_shapes(component.children, scale);
  }
}

void scale_cube(DragCube& cube, double scale) {
  for (std::size_t face = 0; face < 6; ++face) {
    cube.area[face] *= scale * scale;
    cube.outline[face] *= scale * scale;
    cube.depth[face] *= scale;
  }
  cube.centre = cube.centre * scale;
  cube.size = cube.size * scale;
}

}  // namespace

double scale_of(const ConfigNode& part) {
  const ConfigNode* module = find_module(part, {"TweakScale"});
  if (module == nullptr) return 1;
  const double usual = module->number("defaultScale", 0);
  const double present = module->number("currentScale", usual);
  if (usual <= 0 || present <= 0) return 1;
  if (present > 1000 * usual || usual > 1000 * present)
    module->origin.refuse("its scale must be from 0.001 to 1000");
  return std::abs(present / usual - 1) < 1e-6 ? 1 : present / usual;
}

PartType scaled_type(PartType type, double scale) {
  for (ModuleType& module : type.modules) scale_module(module, scale);
  scale_shapes(type.shapes, scale);
  for (DragCube& cube : type.cubes) scale_cube(cube, scale);
  for (AttachNode& node : type.nodes) node.position = node.position * scale;
  for (PartVariant& variant : type.variants) {
    for (AttachNode& node : variant.nodes) node.position = node.position * scale;
  }
  for (Tank& tank : type.tanks) {
    tank.amount *= scale * scale * scale;
    tank.capacity *= scale * scale * scale;
  }
  if (type.centre_of_mass) type.centre_of_mass = *type.centre_of_mass * scale;
  type.centre_of_pressure = type.centre_of_pressure * scale;
  type.centre_of_lift = type.centre_of_lift * scale;
  return type;
}

}  // namespace periapse::ksp
