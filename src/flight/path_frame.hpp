#pragma once

#include "periapse/controls.hpp"
#include "periapse/rotation.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// Whether the mode's aim turns with the vessel's path.
constexpr bool follows_path(Hold hold) { return hold >= Hold::prograde; }

/// The axes that such an aim is fixed in: z along the velocity, and x along the path's normal.
struct PathFrame {
  Mat3 axes;
  Vec3 spin;  // rad/s, as gravity alone would turn it

  PathFrame(Hold hold, const Body& body, const State& state);
};

}  // namespace periapse
