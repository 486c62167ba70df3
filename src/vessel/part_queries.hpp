// Questions that several modules ask of a part or a craft.
#pragma once

#include <algorithm>

#include "periapse/craft.hpp"

namespace periapse {

/// It takes two sections to enclose anything.
inline bool has_shell(const Part& part) { return part.shell.size() > 1; }

/// In m along the part's z: where the heights of its shell's sections are measured from.
inline double shell_floor(const Part& part) {
  return part.type->fairing.value_or(Fairing{}).base_height;
}

/// One of no size, if the part is no port.
inline DockingPort port_of(const Part& part) {
  return part.type->docking_port.value_or(DockingPort{});
}

/// That of its present mode. The part must have an engine.
inline const Engine& selected_engine(const Part& part) {
  const std::vector<Engine>& engines = part.type->engines;
  return engines[std::min(part.engine_mode, engines.size() - 1)];
}

inline bool has_clamp(const Craft& craft) {
  return std::ranges::any_of(craft.parts,
                             [](const Part& part) { return part.type->clamp.has_value(); });
}

}  // namespace periapse
