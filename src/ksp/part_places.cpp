#include <algorithm>

#include "core/text.hpp"
#include "ksp/part_fitting.hpp"

namespace periapse::ksp {
namespace {

DragCube cube_from_nodes(const PartType& type) {
  Bounds box;
  for (const AttachNode& node : type.nodes) {
    const double radius = node.name == surface_node ? 0.15 : radius_of(node);
    for (const double side : {-radius, radius})
      box.include(node.position + Vec3{side, side, std::copysign(0.01, side)});
  }
  const Vec3 size = box.size().z > 0.05 ? box.size() : Vec3{0.3, 0.3, 0.3};
  const double end = pi / 4 * size.x * size.y;
  return {.name = {},
          .area = {size.y * size.z, size.y * size.z, size.x * size.z, size.x * size.z, end, end},
          .centre = box.centre(),
          .size = size};
}

/// A block on a skin pushes along it, four ways. Anything else is taken to push all six.
std::vector<Vec3> thruster_directions(const PartType& type) {
  const AttachNode* skin = type.node(surface_node);
  std::vector<Vec3> directions;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    if (skin == nullptr || std::abs(dot(axis, skin->direction)) < 0.7)
      directions.insert(directions.end(), {axis, -axis});
  }
  return directions;
}

/// With no node to mark its face, a port is on the nose, or on the back of a part in mid-stack.
void place_port(DockingPort& port, const PartType& type, const DragCube& cube) {
  if (const AttachNode* face = type.node(port.node)) {
    port.position = face->position;
    port.direction = face->direction;
    return;
  }
  const bool in_stack = type.node("top") != nullptr && type.node("bottom") != nullptr;
  port.direction = in_stack ? Vec3{0, -1, 0} : Vec3{0, 0, 1};
  port.position = tidy(cube.centre + port.direction * ((in_stack ? cube.size.y : cube.size.z) / 2));
}

/// The hold runs between the end nodes, as wide as their nominal size; the cube is too generous.
void place_hold(Bay& bay, const PartType& type, const DragCube& cube) {
  const AttachNode* top = type.node("top");
  const AttachNode* bottom = type.node("bottom");
  const double high = top != nullptr ? top->position.z : cube.centre.z + cube.size.z / 2;
  const double low = bottom != nullptr ? bottom->position.z : cube.centre.z - cube.size.z / 2;
  bay.centre = tidy(Vec3{0, 0, (high + low) / 2});
  bay.length = tidy(std::max(std::abs(high - low), 0.05));
  bay.radius = top != nullptr ? radius_of(*top) : tidy(std::min(cube.size.x, cube.size.y) / 2);
}

}  // namespace

DragCube typical_cube(const PartType& type) {
  if (type.cubes.empty()) return cube_from_nodes(type);
  const auto rank = [&](const DragCube& cube) {
    const bool wanted = (type.has<Wheel>() && equal_ignoring_case(cube.name, "Deployed")) ||
                        (!type.variants.empty() && cube.name == type.variants[0].name) ||
                        cube.name == "neutral";
    return wanted ? -1 : cube.size.x * cube.size.y * cube.size.z;
  };
  DragCube cube = std::ranges::min(type.cubes, {}, rank);
  cube.size = {std::max(cube.size.x, 0.01), std::max(cube.size.y, 0.01),
               std::max(cube.size.z, 0.01)};
  // Some configs carry the cube of an older model, whose origin was elsewhere.
  const AttachNode* top = type.node("top");
  const AttachNode* bottom = type.node("bottom");
  if (top != nullptr && bottom != nullptr) {
    const double span = top->position.z - bottom->position.z;
    const double middle = (top->position.z + bottom->position.z) / 2;
    if (std::abs(cube.size.z - span) < 0.3 * span && std::abs(cube.centre.z - middle) > 0.15 * span)
      cube.centre.z = middle;
  }
  return cube;
}

void derive_places(PartType& type) {
  const DragCube cube = typical_cube(type);
  const Vec3 foot = tidy(cube.centre - Vec3{0, 0, cube.size.z / 2});
  for (const ModuleIndex i : type.places<Engine>())
    type.at<Engine>(i).position = type.node("top") != nullptr ? Vec3{0, 0, foot.z} : foot;
  for (const ModuleIndex i : type.places<Rcs>())
    type.at<Rcs>(i).directions = thruster_directions(type);
  for (const ModuleIndex i : type.places<DockingPort>())
    place_port(type.at<DockingPort>(i), type, cube);
  for (const ModuleIndex i : type.places<Bay>()) place_hold(type.at<Bay>(i), type, cube);
  for (const ModuleIndex i : type.places<Wheel>()) {
    auto& wheel = type.at<Wheel>(i);
    wheel.contact = foot;
    // A leg reaches out from its host.
    const AttachNode* skin = type.node(surface_node);
    if (!wheel.is_leg || skin == nullptr) continue;
    const Vec3 outward = -normalized({skin->direction.x, skin->direction.y, 0});
    wheel.contact = tidy(foot + Vec3{outward.x * cube.size.x, outward.y * cube.size.y, 0} * 0.35);
  }
}

}  // namespace periapse::ksp
