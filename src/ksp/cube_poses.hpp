// Which cubes the game bakes for a part, and how it poses the part for each.
#pragma once

#include <functional>

#include "io/config_node.hpp"
#include "ksp/puppet.hpp"
#include "periapse/drag_cube.hpp"

namespace periapse::ksp {

using PoseVisitor = std::function<void(const std::string& cube_name, const Puppet&)>;

/// Each module adds its poses in turn, with the rest of the part at rest in its base variant. If
/// none does, there is one called "Default".
void for_each_pose(const ConfigNode& part, Puppet puppet, Warnings& warnings,
                   const PoseVisitor& visit);

/// Applies each ModuleDragModifier and ModuleDragAreaModifier that names this cube.
void apply_drag_modifiers(const ConfigNode& part, DragCube& cube);

}  // namespace periapse::ksp
