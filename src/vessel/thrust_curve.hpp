// An engine whose flow follows the propellant that is left in its own part.
#pragma once

#include <algorithm>

#include "periapse/craft.hpp"

namespace periapse {

/// The tank that the curve follows; null if there is no curve.
inline const Tank* grain_of(const Part& part, const Engine& engine) {
  const auto tank = std::ranges::find(part.tanks, engine.propellants[0].resource, &Tank::resource);
  const bool has_curve =
      !engine.flow_by_propellant.keys.empty() && tank != part.tanks.end() && tank->capacity > 0;
  return has_curve ? &*tank : nullptr;
}

/// A curve that ends at zero would never burn the last of its grain, so there is a floor.
inline double flow_share_at(const Engine& engine, double share_left) {
  return std::max(0.01, engine.flow_by_propellant(share_left));
}

}  // namespace periapse
