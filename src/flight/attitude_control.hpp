// From a hold mode to an input of pitch, yaw and roll, with no gain to tune.
#pragma once

#include "flight/flight_state.hpp"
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

/// In the vessel's axes.
struct AttitudeError {
  Vec3 turn;  // rad, from where it points to the aim
  Vec3 spin;  // rad/s, beyond the aim's own
};

/// `axes` leads from the craft's frame to the vessel's. The hold must not be off.
AttitudeError attitude_error(const FlightState& flight, const Body& body, const Rotation& axes);

/// What is being turned, by axis.
struct Plant {
  Vec3 inertia;      // kg m2
  Vec3 authority;    // N m, for a full input
  Vec3 disturbance;  // N m
};

/// Turns as fast as the authority can still stop, and cancels the disturbance. `brisk_torque` is
/// the part of the authority that may be used hard, and `duration` how long the input will last.
Vec3 steer(const AttitudeError& error, const Plant& plant, Vec3 brisk_torque, double duration);

}  // namespace periapse
