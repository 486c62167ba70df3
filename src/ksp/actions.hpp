// What the actions of the game's modules do. Many share a name, so the module decides.
#pragma once

#include <string_view>

#include "periapse/craft.hpp"

namespace periapse::ksp {

/// One that means nothing here, such as a light's, has the target `Switch::nothing`.
Action action_of(std::string_view module, std::string group, std::string name);

/// For an action whose module is not known: what that name most often means.
Action action_named(std::string group, std::string name);

}  // namespace periapse::ksp
