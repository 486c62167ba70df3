// The slope on which a craft can stand just as it is turned.
#pragma once

#include "periapse/craft.hpp"

namespace periapse {

/// The ground's unit normal, in the craft's frame like `up`. It is `recorded` if the craft would
/// only settle on that. Our shapes are not the game's, and a flag or a kerbal needs no base, so
/// otherwise it is that of the face of the craft's convex hull that lies under its centre of mass,
/// unless the craft would slide off that.
Vec3 stable_footing(const Craft& craft, Vec3 up, Vec3 recorded);

}  // namespace periapse
