#pragma once

#include "celestial/ground/relief.hpp"

namespace periapse {

/// The ground in a body-fixed direction, with its slope and its biome.
GroundPoint survey(const Body& body, const Relief& relief, Vec3 up);

}  // namespace periapse
