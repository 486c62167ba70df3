#pragma once

#include "periapse/aerodynamics.hpp"
#include "support/crafts.hpp"

namespace periapse::testing {

/// Parts 1.25 m across, with no cubes but those baked from their shapes.
inline const std::string round_parts = R"(
[[part_type]]
name = "drum"
mass = 500
shapes = [{ cylinder = { radius = 0.625, height = 2 } }]
[[part_type]]
name = "hoop"
mass = 50
shapes = [{ cylinder = { radius = 0.625, height = 0.2, inner_radius = 0.5 } }]
[[part_type]]
name = "plug"
mass = 50
shapes = [{ cylinder = { radius = 0.25, height = 0.2 } }]
[[part_type]]
name = "pebble"
mass = 1
shapes = [{ sphere.radius = 0.05 }]
)";

inline constexpr double drum_face = pi * 0.625 * 0.625;
inline constexpr std::size_t nose = 4;
inline constexpr std::size_t tail = 5;

/// From the top down.
inline Craft stack_of(std::initializer_list<std::string> types, const std::string& more = "") {
  std::string text = round_parts + more;
  for (const std::string& type : types) text += "[[part]]\ntype = \"" + type + "\"\n";
  return craft_from(text);
}

inline DragReport head_on(const Craft& craft, double degrees = 0, double mach = 0.8) {
  return WindTunnel(craft).measure({velocity_at_attack(craft, 270, to_radians(degrees)), 1, mach});
}

}  // namespace periapse::testing
