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

/// The pose of its shapes for what is solved against them, which takes the controls as neutral.
inline Articulation stance_of(const Part& part) {
  if (part.type->has<Servo>())
    return {.deployment = part.deployment(), .servo = part.articulation().servo};
  return {part.deployment()};
}

/// Whether a radiator of the craft reaches one of its parts.
inline bool is_cooled_by(const Craft& craft, PartIndex index, const Part& radiator) {
  if (!radiator.type->figures<Radiator>().is_local) return true;
  const auto host = radiator.parent;
  return host &&
         (index == host || craft.parts[index].parent == host || craft.parts[*host].parent == index);
}

inline bool has_clamp(const Craft& craft) {
  return std::ranges::any_of(craft.parts, [](const Part& part) { return part.type->has<Clamp>(); });
}

}  // namespace periapse
