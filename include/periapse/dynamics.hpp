// What a controller's designer asks of a vessel: its inertia, the forces on it, and the derivatives
// of a step. Nothing here changes the world.
//
// Unless a field says otherwise, vectors are in the non-rotating axes of the vessel's body. A
// flying vessel is taken at its grid point, where its next step starts.
#pragma once

#include <array>
#include <optional>

#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// In its craft's frame, less all that it has burned. It must have parts, and not be gone.
Result<MassProperties> mass_properties(const World& world, VesselId id);

/// At the world's present time, for the temperature depends on the sun.
Result<Air> air_at(const World& world, BodyId body, const SurfacePoint& point);

/// A state and inputs at which to examine a vessel. What is not given is as it is now.
struct OperatingPoint {
  std::optional<Vec3> position = {};      // m, of the centre of mass from the body's centre
  std::optional<Vec3> velocity = {};      // m/s
  std::optional<Rotation> attitude = {};  // from the craft's frame
  std::optional<Vec3> spin = {};          // rad/s
  std::optional<Controls> controls = {};
  std::optional<Vec3> force = {};   // N; these two are those of `SetLoad`, in the craft's frame
  std::optional<Vec3> torque = {};  // N m
  /// Engines have spooled to the throttle, and control surfaces have reached the levers. Otherwise
  /// they move from where they are for one step.
  bool is_settled = false;
};

struct Wrench {
  Vec3 force;   // N
  Vec3 torque;  // N m, about the centre of mass
};

/// Contact with the ground, the sea or another vessel is left out, as is what modules vent.
struct Forces {
  Wrench gravity;  // it acts at the centre of mass, and so has no torque
  Wrench engines;
  Wrench rcs;
  Wrench reaction_wheels;
  Wrench aerodynamic;
  Wrench outside;
  Wrench total;
  Vec3 acceleration;          // m/s2
  Vec3 angular_acceleration;  // rad/s2, by Euler's equations for a rigid body
  Air air;
};

Result<Forces> forces_on(const World& world, VesselId id, const OperatingPoint& point = {});

/// One step to first order: a change `dx` of the state and `du` of the inputs changes the next
/// state by `a dx + b du`. Both are held by rows.
///
/// The state is the position, the velocity, a small turn and the spin, in m, m/s, rad and rad/s.
/// The turn makes the attitude `Rotation::about(turn) * attitude`. The inputs are the throttle,
/// `Controls::rotation`, `Controls::translation`, and the force and the torque of `SetLoad`.
struct StepJacobian {
  static constexpr std::size_t states = 12;
  static constexpr std::size_t inputs = 13;

  std::array<std::array<double, states>, states> a{};
  std::array<std::array<double, inputs>, states> b{};
  State next_state;  // these three are where the step leads from the point itself
  Rotation next_attitude;
  Vec3 next_spin;
};

/// By central differences of the real step, which are one-sided at the end of a lever's travel. The
/// hold is taken as off, and other vessels as absent. A step that touches the ground or the sea, or
/// leaves the sphere of influence, is refused.
Result<StepJacobian> step_jacobian(const World& world, VesselId id,
                                   const OperatingPoint& point = {});

}  // namespace periapse
