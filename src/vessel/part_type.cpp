// From a part's description to its model: what is checked, and what is derived.
#include <fmt/format.h>

#include <algorithm>

#include "core/overloaded.hpp"
#include "core/text.hpp"
#include "modules/kind.hpp"
#include "periapse/parts.hpp"
#include "vessel/part_names.hpp"

namespace periapse {
namespace {

constexpr double greatest_size = 1e6;  // m

bool is_size(double metres) { return metres > 0 && metres <= greatest_size; }

bool is_sound(const Shape& shape) {
  return std::visit(
      Overloaded{
          [](std::monostate) { return true; },
          [](const Cylinder& tube) {
            return is_size(tube.height) && tube.inner_radius >= 0 &&
                   is_size(tube.radius - tube.inner_radius);
          },
          [](const Cone& cone) {
            return is_size(cone.height) && std::min(cone.bottom_radius, cone.top_radius) >= 0 &&
                   is_size(cone.bottom_radius + cone.top_radius);
          },
          [](const Slab& slab) {
            return is_size(slab.size.x) && is_size(slab.size.y) && is_size(slab.size.z);
          },
          [](const Sphere& sphere) { return is_size(sphere.radius); },
          [](const Mesh& mesh) {
            return mesh &&
                   (mesh->normals.empty() || mesh->normals.size() == mesh->vertices.size()) &&
                   std::ranges::all_of(
                       mesh->vertices,
                       [](Vec3 vertex) { return length(vertex) <= greatest_size; }) &&
                   std::ranges::all_of(mesh->triangles, [&](const auto& corners) {
                     return std::ranges::max(corners) < mesh->vertices.size();
                   });
          },
      },
      shape);
}

bool is_sound(const DragCube& cube) {
  const auto is_figure = [](double value) { return value >= 0 && value <= 1e12; };
  return std::ranges::all_of(cube.area, is_figure) &&
         std::ranges::all_of(cube.outline, is_figure) &&
         std::ranges::all_of(cube.coefficient, is_figure) && is_finite(cube.centre) &&
         is_finite(cube.size) && cube.deployment >= 0 && cube.deployment <= 1;
}

/// Empty if nothing is wrong.
std::string fault_in(const PartType& type) {
  if (type.name.empty()) return "it has no name";
  if (!(type.mass >= 0 && type.mass <= 1e15)) return "its mass must be from 0 to 1e15 kg";
  if (!(type.least_inertial_mass >= 0 && type.least_inertial_mass <= 1e15))
    return "its least_inertial_mass must be from 0 to 1e15 kg";
  bool sound = true;
  for_each_shape(type.shapes, {}, [&](const Component& component, const Pose& pose) {
    sound = sound && is_sound(component.shape) && length(pose.position) <= greatest_size;
  });
  if (!sound)
    return "one of its shapes has a size that is missing, negative or over 1,000 km, or a bad "
           "triangle";
  for (ModuleIndex i = 0; i < type.modules.size(); ++i) {
    const auto fault = behaviour_of(type.modules[i]).fault;
    if (const char* cause = fault != nullptr ? fault(type, i) : nullptr) return cause;
  }
  if (std::ranges::any_of(type.tanks,
                          [](const Tank& tank) { return tank.amount < 0 || tank.capacity < 0; })) {
    return "one of its tanks holds a negative amount";
  }
  if (!std::ranges::all_of(type.cubes, [](const DragCube& cube) { return is_sound(cube); }))
    return "one of its cubes has a negative figure, or a deployment outside 0 to 1";
  if (!(type.skin_heat_capacity > 0 && type.emissivity >= 0))
    return "its skin needs a heat capacity above 0, and an emissivity of 0 or more";
  const auto is_figure = [](double value) { return value >= 0 && value <= 1e9; };
  if (!(type.specific_heat > 0) ||
      !std::ranges::all_of(std::array{type.specific_heat, type.conductivity, type.skin_conduction,
                                      type.maximum_internal_temperature},
                           is_figure))
    return "its specific heat must be above 0, and its other thermal figures from 0 to 1e9";
  if (!is_figure(type.seat_mass) || (type.seat_mass > 0 && type.crew > 1000))
    return "its seat_mass must be from 0 to 1e9 kg, for at most 1,000 seats";
  return {};
}

/// What has no volume, such as an open mesh, is spread through its box instead.
MassProperties unit_mass_properties_of(const PartType& type) {
  MassProperties body = mass_properties(type.shapes);
  const Bounds bounds = bounds_of(type.shapes);
  const Vec3 size = bounds.size() + Vec3{0.01, 0.01, 0.01};
  if (!(body.mass > 1e-6 * size.x * size.y * size.z))
    body = mass_properties(Slab{size}).placed({bounds.centre()});
  return {1, type.centre_of_mass.value_or(body.centre), body.inertia * (1 / body.mass)};
}

/// In m from the origin, to the sphere round the box.
double reach_of(const Bounds& box) { return length(box.centre()) + length(box.size()) / 2; }

double reach_of(const PartType& type) {
  double reach = type.has<Wheel>()
                     ? length(type.figures<Wheel>().contact) + 2 * type.figures<Wheel>().radius
                     : 0.1;
  for (const double deployment : {0.0, 0.5, 1.0})
    reach = std::max(reach, reach_of(bounds_of(type.shapes, {deployment})));
  if (const auto& servo = type.figures<Servo>(); servo.kind == ServoKind::piston)
    reach += servo.high - servo.low;
  return reach;
}

/// A sensor's shapes and its module each stand in for the other. Returns how far the shapes reach.
double complete_sensor(PartType& type) {
  double reach = 0;
  for (const double deployment : {0.0, 0.5, 1.0}) {
    for_each_shape(type.shapes, {deployment}, [&](const Component& component, const Pose& pose) {
      if (component.role != Role::sensor) return;
      const auto* sphere = std::get_if<Sphere>(&component.shape);
      const Bounds box = bounds_of(std::array{Component{component.shape}});
      reach = std::max(
          reach, length(pose.position) + (sphere != nullptr ? sphere->radius : reach_of(box)));
    });
  }
  const Behaviour& kind = *find_kind(Sensor::kind_name);
  if (reach > 0 && !type.has<Sensor>()) set_modules(type, kind, {kind.blank_type});
  if (reach > 0 || !type.has<Sensor>()) return reach;
  type.shapes.push_back({.shape = Sphere{type.figures<Sensor>().range}, .role = Role::sensor});
  return type.figures<Sensor>().range;
}

std::vector<DragCube> bake_poses(const PartType& type) {
  std::vector<DragCube> cubes = {bake_cube(type.shapes)};
  if (has_joint(type.shapes, Channel::deployment)) {
    cubes.push_back(bake_cube(type.shapes, {.articulation = {.deployment = 1}}));
    cubes.back().deployment = 1;
  }
  return cubes;
}

}  // namespace

const AttachNode* PartType::node(std::string_view node_name, std::size_t variant) const {
  for (const auto* list : {variant < variants.size() ? &variants[variant].nodes : &nodes, &nodes}) {
    const auto found = std::ranges::find(*list, node_name, &AttachNode::name);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

Catalogue::Entry Catalogue::baked(const Entry& type) {
  if (!type->cubes.empty() || !type->baked_cubes.empty()) return type;
  PartType whole = *type;
  whole.baked_cubes = bake_poses(whole);
  return std::make_shared<const PartType>(std::move(whole));
}

Result<Catalogue::Entry> Catalogue::compile(PartType type) const {
  const auto unbaked = compile_unbaked(std::move(type));
  return unbaked ? baked(*unbaked) : unbaked;
}

Result<Catalogue::Entry> Catalogue::compile_unbaked(PartType type) const {
  if (const std::string cause = fault_in(type); !cause.empty()) {
    return Error{fmt::format("part {}: {}", quote(type.name), cause)};
  }
  type.name = canonical_part_name(type.name);
  type.unit_mass_properties = unit_mass_properties_of(type);
  type.reach = reach_of(type);
  type.sensor_reach = complete_sensor(type);
  if (type.has<Sensor>() &&
      (type.sensor_reach <= 0 || type.figures<Sensor>().range > greatest_size))
    return Error{fmt::format("part {}: its sensor needs a shape, or a range of up to 1,000 km",
                             quote(type.name))};
  type.baked_cubes.clear();
  // A type that is based on a pod may be far lighter than that pod's crew.
  if (type.seat_mass * type.crew >= type.mass) type.seat_mass = 0;
  imply_modules(type);
  for (const ModuleIndex i : type.places<Engine>()) {
    Vec3& direction = type.at<Engine>(i).direction;
    direction = normalized(direction, {0, 0, 1});
  }
  for (AttachNode& node : type.nodes) node.direction = normalized(node.direction, {0, 0, 1});
  for (Tank& tank : type.tanks) {
    tank.capacity = std::max(tank.capacity, tank.amount);
    describe_resource(*this, tank);
  }
  return std::make_shared<const PartType>(std::move(type));
}

}  // namespace periapse
