#pragma once

#include <string>

#include "periapse/terrain.hpp"

namespace periapse {

/// A PNG or binary PGM of 8 or 16 bits. `black` and `white` are the heights of those shades, in m.
HeightMap read_height_image(const std::string& path, double black, double white);

}  // namespace periapse
