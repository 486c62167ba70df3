// A PART node of the game's configs, as one of our part types.
#pragma once

#include "io/config_node.hpp"
#include "periapse/parts.hpp"

namespace periapse::ksp {

/// All but what depends on the part's size. `cubes` stand in if the config has none.
PartType read_part_config(const ConfigNode& part, std::vector<DragCube> cubes);

void read_part_modules(const ConfigNode& part, PartType& type);

/// The `cube` lines of a DRAG_CUBE node.
std::vector<DragCube> read_cubes(const ConfigNode& node);

}  // namespace periapse::ksp
