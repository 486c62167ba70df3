// What each part displaces in a sea.
#pragma once

#include <algorithm>
#include <vector>

#include "periapse/craft.hpp"

namespace periapse {

struct Float {
  PartIndex part;
  Vec3 centre;    // in the craft's frame
  double volume;  // m3
  double size;    // m, over which it goes under

  /// The share of it that is under, with its centre so far above the sea. It is not held at 0.
  [[nodiscard]] double under(double altitude) const { return std::min(1.0, 0.5 - altitude / size); }
};

std::vector<Float> floats_of(const Craft& craft);

}  // namespace periapse
