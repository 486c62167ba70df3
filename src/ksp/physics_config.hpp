// The game's Physics.cfg, which patches know as PHYSICSGLOBALS.
#pragma once

#include <string>

#include "io/config_node.hpp"
#include "periapse/physics.hpp"

namespace periapse::ksp {

/// Warns of settings that change a flight in the game, differ from its own, and are fixed here.
void read_physics(const ConfigNode& source, Physics& physics, Warnings& warnings);

/// A PHYSICSGLOBALS node with the game's own figures, for a folder that lacks the file.
std::string stock_physics_config();

}  // namespace periapse::ksp
