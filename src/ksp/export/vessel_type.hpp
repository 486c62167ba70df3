#pragma once

#include <string_view>

#include "periapse/craft.hpp"

namespace periapse::ksp {

/// The `type` of a vessel that no file gives one.
inline std::string_view vessel_type(const Craft& craft) {
  std::string_view type = "Debris";
  for (const Part& part : craft.parts) {
    if (part.type->has<CommandModule>() && part.type->crew > 0) return "Ship";
    if (part.type->has<CommandModule>()) type = "Probe";
    if (type == "Debris" && part.type->name.starts_with("Potato")) type = "SpaceObject";
  }
  return type;
}

}  // namespace periapse::ksp
