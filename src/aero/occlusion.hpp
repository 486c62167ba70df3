// What the parts of a stack hide of each other.
#pragma once

#include "periapse/aerodynamics.hpp"

namespace periapse {

/// Takes from each of `cubes` what its stack neighbours cover. Returns the joints that stay open.
std::vector<OpenJoint> occlude(const Craft& craft, std::span<DragCube> cubes);

}  // namespace periapse
