// The modules of the game and of its mods that change a flight, and have no counterpart here.
#pragma once

#include <optional>
#include <string>

#include "io/config_node.hpp"

namespace periapse::ksp {

/// What a user should be told of a MODULE of a craft or a save; none if it changes no result.
std::optional<std::string> unmodelled_effect(const ConfigNode& module);

}  // namespace periapse::ksp
