// Where on the ground a `Place` is.
#pragma once

#include "periapse/pilot.hpp"

namespace periapse {

/// On the surface of `body`; or why that body has no such place. A runway's point is where aircraft
/// start, and from there it runs east.
Result<SurfacePoint> locate(const World& world, BodyId body, const Place& place);

/// "the pad", "Base" or "10.00° N, 20.00° W"
std::string describe_place(const World& world, const Place& place);

}  // namespace periapse
