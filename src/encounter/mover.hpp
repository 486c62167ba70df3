#pragma once

#include <algorithm>

#include "encounter/exterior.hpp"
#include "flight/rigid_motion.hpp"

namespace periapse {

/// A vessel through one step: at a steady velocity and spin, from an origin that lies near it and
/// may itself move steadily.
struct Mover {
  const Craft* craft = nullptr;
  const Exterior* exterior = nullptr;
  Vec3 centre;       // of mass, in the craft's frame
  double reach = 0;  // m from there
  State state;       // of the centre; the velocity is the mean over the step
  Rotation attitude;
  Vec3 spin;

  /// Of the craft's frame, this many seconds into the step.
  [[nodiscard]] Pose pose_at(double time) const {
    const Rotation turned = cayley(spin * time) * attitude;
    return {state.position + state.velocity * time - turned * centre, turned};
  }

  [[nodiscard]] Vec3 velocity_at(Vec3 point) const {
    return state.velocity + cross(spin, point - state.position);
  }
};

/// How near a point that starts at `position` comes to the origin within `duration`.
inline double nearest_pass(Vec3 position, Vec3 velocity, double duration) {
  const double square = dot(velocity, velocity);
  const double time = square > 0 ? std::clamp(-dot(position, velocity) / square, 0.0, duration) : 0;
  return length(position + velocity * time);
}

}  // namespace periapse
