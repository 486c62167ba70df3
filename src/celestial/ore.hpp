#pragma once

#include "celestial/ground/relief.hpp"

namespace periapse {

/// The share of ore in the ground under a body-fixed position. It is a smooth pattern that follows
/// from the body's name, and not the game's map. There is none under a sea.
double ore_abundance(const Body& body, const Relief& relief, Vec3 position);

}  // namespace periapse
