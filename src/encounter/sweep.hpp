// When two vessels touch within a step, at any speed.
#pragma once

#include "encounter/mover.hpp"

namespace periapse {

struct Hit {
  double time = 0;  // s into the step
  std::array<PartIndex, 2> parts{};
  Vec3 normal;         // from the second toward the first
  double closing = 0;  // m/s along it
  double gap = 0;      // m, at the start of the step
  bool meets = false;  // within the step; otherwise it is only near enough for a push to matter
  std::array<Vec3, 4> points = {};  // on the first, as it lies at the start of the step
  std::size_t point_count = 0;
};

/// Appends one for each pair of pieces, in order of time. Pieces that overlap deeply at the start
/// pass through each other, so that what was built or saved that way does not fly apart.
void sweep(const Mover& a, const Mover& b, double duration, std::vector<Hit>& hits);

/// The parts, of the first and of the second, that overlap too deeply for `sweep` to see.
std::vector<std::array<PartIndex, 2>> sunken_parts(const Mover& a, const Mover& b);

/// The least gap between any two of their pieces, or `limit` if that is less; 0 if any overlap.
double clearance(const Mover& a, const Mover& b, double limit);

/// No point of one moves faster than this, seen from the other.
double greatest_speed(const Mover& a, const Mover& b);

}  // namespace periapse
