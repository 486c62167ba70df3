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

/// Turns as fast as `authority` can still stop, and cancels `disturbance`. All is by axis.
Vec3 steer(const AttitudeError& error, Vec3 inertia, Vec3 authority, Vec3 disturbance);

}  // namespace periapse
