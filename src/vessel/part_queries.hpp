// Questions that several modules ask of a part or a craft.
#pragma once

#include <algorithm>

#include "periapse/craft.hpp"

namespace periapse {

/// It takes two sections to enclose anything.
inline bool has_shell(const Part& part) { return part.shell.size() > 1; }

/// In m along the part's z: where the heights of its shell's sections are measured from.
inline double shell_floor(const Part& part) { return part.type->figures<Fairing>().base_height; }

/// One of no size, if the part is no port.
inline const DockingPort& port_of(const Part& part) { return part.type->figures<DockingPort>(); }

inline bool is_parting(const Part& part) { return part.state<DockingPort>().is_parting; }
inline bool is_ignited(const Part& part) { return part.engine_state().ignited; }

inline bool has_clamp(const Craft& craft) {
  return std::ranges::any_of(craft.parts, [](const Part& part) { return part.type->has<Clamp>(); });
}

}  // namespace periapse
