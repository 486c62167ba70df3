// Bullet's solver as a pure function: nothing is kept from one call to the next, so a flight that
// is saved in mid-landing goes on with the same bits.
#pragma once

#include <optional>
#include <span>

#include "periapse/rotation.hpp"

namespace periapse {

/// Between a body and another, or ground that is still. The normal points at the first.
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
  std::size_t body = 0;
  std::optional<std::size_t> other = {};

  /// Of the first surface against the second, beyond what their bodies' velocities give.
  Vec3 surface_velocity = {};
};

struct Velocities {
  Vec3 linear;
  Vec3 angular;
};

/// All of one call are in the same axes, from one origin.
struct ContactBody {
  double mass = 0;
  Mat3 inertia;
  Vec3 centre;
  Velocities velocities;  // with this step's forces
};

/// The share of a rigid contact's depth that one step pushes out.
inline constexpr double depth_recovery = 0.2;

/// The unit vector across `normal` along which two surfaces slide, or would without friction.
inline Vec3 slip_direction(Vec3 normal, Vec3 relative_velocity) {
  constexpr double least_slip = 1e-7;  // m/s; less is rounding
  const Vec3 slip = relative_velocity - normal * dot(relative_velocity, normal);
  const double speed = length(slip);
  return speed > least_slip ? slip / speed : any_perpendicular(normal);
}

/// Changes the bodies' velocities, so that the contacts hold for `duration`.
void solve_contacts(std::span<const Contact> contacts, std::span<ContactBody> bodies,
                    double duration);

}  // namespace periapse
