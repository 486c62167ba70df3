// How one input of pitch, yaw and roll is shared out among actuators that lie anywhere.
#pragma once

#include <algorithm>

#include "core/vectors.hpp"
#include "periapse/rotation.hpp"

namespace periapse {

/// The vessel's axes at its centre of mass.
struct Balance {
  Vec3 centre;   // in the craft's frame
  Mat3 to_axes;  // from the craft's frame

  [[nodiscard]] Vec3 torque_of(Vec3 position, Vec3 force) const {
    return to_axes * cross(position - centre, force);
  }
};

/// Each actuator answers an axis in proportion to its torque about it, and the strongest fully.
/// That leaves the axes uncoupled on any symmetric craft.
class Mixer {
 public:
  /// Show it every actuator's torque before asking for any mix.
  void include(Vec3 torque) {
    most_ = {std::max(most_.x, std::abs(torque.x)), std::max(most_.y, std::abs(torque.y)),
             std::max(most_.z, std::abs(torque.z))};
  }

  /// An actuator's setting is the dot product of the input with this times its torque. An axis
  /// that is far weaker than the others is not worth a whole stroke.
  [[nodiscard]] Vec3 scale() const {
    const double least = std::max({most_.x, most_.y, most_.z, 1e-9}) / 20;
    return {1 / std::max(most_.x, least), 1 / std::max(most_.y, least),
            1 / std::max(most_.z, least)};
  }

 private:
  Vec3 most_;
};

}  // namespace periapse
