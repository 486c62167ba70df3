#pragma once

#include "periapse/system.hpp"

namespace periapse {

/// The seconds to wait at `place` on the turning ground, for an ascent that ends as near as it can
/// to the plane with this pole. Both are unit vectors in the body's non-rotating axes.
double launch_wait(const Body& body, Vec3 place, Vec3 pole);

}  // namespace periapse
