#pragma once

#include "periapse/math.hpp"

namespace periapse {

/// In the craft's frame. Whatever returns one says which point the torque is about.
struct Load {
  Vec3 force;   // N
  Vec3 torque;  // N m

  Load& operator+=(const Load& other) {
    force += other.force;
    torque += other.torque;
    return *this;
  }
};

}  // namespace periapse
