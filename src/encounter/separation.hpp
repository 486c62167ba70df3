// A quick proof that two convex pieces are apart, which spares most pairs the search for their gap.
#pragma once

#include "encounter/convex.hpp"

namespace periapse {

/// Whether it finds a plane that keeps the two cores over `distance` apart, while the second moves
/// by `travel`. False proves nothing.
bool are_cores_apart(const PlacedPiece& a, const PlacedPiece& b, double distance, Vec3 travel = {});

}  // namespace periapse
