#pragma once

#include "celestial/spin.hpp"

namespace periapse {

/// In the body's non-rotating axes. The air turns with the ground, so this is the airspeed too.
inline Vec3 velocity_over_ground(const Body& body, const State& state) {
  return state.velocity - cross(angular_velocity(body), state.position);
}

}  // namespace periapse
