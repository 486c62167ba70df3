#pragma once

#include <span>

#include "periapse/conic.hpp"

namespace periapse {

/// One point seen from another: the sum of some conics, less the sum of others. Each side runs
/// outward from a common body, so the first conic of each goes round that same body.
struct RelativeMotion {
  std::span<const Conic> added;
  std::span<const Conic> subtracted;

  [[nodiscard]] State state_at(Time time) const;
};

struct Separation {
  Time time;
  double distance = infinity;
};

/// The least distance between two times, or `known` if nothing here is nearer than that.
Separation least_separation(const RelativeMotion& motion, Time start, Time end, Separation known);

}  // namespace periapse
