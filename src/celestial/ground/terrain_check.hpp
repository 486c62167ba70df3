#pragma once

#include <string>

#include "periapse/terrain.hpp"

namespace periapse {

/// What is wrong with the terrain of a body of this radius; empty if nothing is.
std::string check_terrain(const Terrain& terrain, double radius);

}  // namespace periapse
