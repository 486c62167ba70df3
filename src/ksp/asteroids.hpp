// Asteroids and comets. Each is one part, whose size is that of its class, from A to I.
#pragma once

#include "io/config_node.hpp"
#include "periapse/craft.hpp"

namespace periapse::ksp {

/// Whether it has a cube for each class, as "TypeA".
bool has_size_classes(const PartType& type);

/// Makes an asteroid or a comet a ball as wide as the cube of its class, with that cube's drag.
/// Any other part stays as it is.
void size_asteroid(Part& part, const ConfigNode& node, const ConfigNode& vessel,
                   const Catalogue& catalogue);

}  // namespace periapse::ksp
