#pragma once

#include <memory>

#include "periapse/craft.hpp"
#include "periapse/time.hpp"

namespace periapse {

/// What a vessel with parts has beyond a bare object's orbit.
struct Assembly {
  std::shared_ptr<const Craft> craft;  // replaced and never changed, so copies of a world share it
  Rotation attitude;                   // at `epoch`
  Vec3 spin;                           // rad/s, at `epoch`
  Vec3 steady_turn;                    // rad/s
  Time epoch;

  /// Coasting, it turns steadily about its angular momentum. That keeps the momentum and the
  /// energy, and is exact for a spin about a principal axis; it leaves out nutation.
  static Assembly coasting(std::shared_ptr<const Craft> craft, Rotation attitude, Vec3 spin,
                           Time now) {
    const Vec3 axis = normalized(mass_properties(*craft).placed({{}, attitude}).inertia * spin);
    return {std::move(craft), attitude, spin, axis * dot(axis, spin), now};
  }

  [[nodiscard]] Rotation turn_until(Time time) const {
    return Rotation::about(steady_turn * (time - epoch));
  }
};

}  // namespace periapse
