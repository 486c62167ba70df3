// When something that coasts meets the ground, or a sea.
#pragma once

#include "celestial/ground/relief.hpp"

namespace periapse {

/// If it does not touch, then it is clear until `time`: search again from there.
struct GroundContact {
  Time time = Time::never();
  bool touches = false;
};

/// When `path` next comes within `clearance` m above the surface. It looks through at most one pass
/// below the highest ground, and only once that has begun. No dip of over 25 cm is missed.
GroundContact next_ground_contact(const Conic& path, const Body& body, const Relief& relief,
                                  Time from, double clearance);

}  // namespace periapse
