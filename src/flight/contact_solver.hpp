// Bullet's solver as a pure function: nothing is kept from one call to the next, so a flight that
// is saved in mid-landing goes on with the same bits.
#pragma once

#include <span>

#include "periapse/rotation.hpp"

namespace periapse {

/// In any axes, with the origin at the body's centre of mass, against ground that is still.
struct Contact {
  Vec3 position;
  Vec3 normal;
  double gap = 0;  // m; negative when it is sunk in
  double friction = 0;
  double stiffness = 0;  // N/m; 0 for a rigid contact
  double damping = 0;    // N s/m
  /// If not zero, friction acts along this direction alone, toward `drive_speed`.
  Vec3 track = {};
  double drive_speed = 0;  // m/s
};

struct Velocities {
  Vec3 linear;
  Vec3 angular;
};

/// Changes `velocities`, which include this step's forces, so that the contacts hold for
/// `duration`. Returns whether any of them pushed.
bool solve_contacts(std::span<const Contact> contacts, double mass, const Mat3& inertia,
                    double duration, Velocities& velocities);

}  // namespace periapse
