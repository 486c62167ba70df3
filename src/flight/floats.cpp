#include "flight/floats.hpp"

#include <numbers>

#include "aero/part_cube.hpp"

namespace periapse {

std::vector<Float> floats_of(const Craft& craft) {
  // The game's figure for its Mk1 pod, which by its volume alone would sink.
  constexpr double cabin_buoyancy = 1.5;
  std::vector<Float> floats;
  floats.reserve(craft.parts.size());
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const DragCube cube = cube_at(part, 0, false);
    const double volume = displacement_of(cube) * (part.type->crew > 0 ? cabin_buoyancy : 1);
    floats.push_back({i, part.pose * cube.centre, volume,
                      std::max(0.1, length(cube.size) / std::numbers::sqrt3)});
  }
  return floats;
}

}  // namespace periapse
