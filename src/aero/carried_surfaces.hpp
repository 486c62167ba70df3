// The air on the parts that servos carry, each of which meets it at a velocity of its own.
#pragma once

#include <span>
#include <vector>

#include "aero/load.hpp"
#include "aero/surfaces.hpp"
#include "vessel/linkage.hpp"

namespace periapse {

class CarriedSurfaces {
 public:
  /// It refers to `surfaces`, whose `carried_hulls` and `carried_panels` it serves.
  CarriedSurfaces(const Craft& craft, const Surfaces& surfaces);

  /// The first of a step's two calls. `twists` are by body, and `axes` are the vessel's, at its
  /// centre of mass. Returns the torque that a full input would give, on each axis.
  Vec3 meet(const Craft& craft, const Linkage& linkage, std::span<const Twist> twists,
            const Airflow& flow, double speed_of_sound, const Pose& axes);

  /// Steers by `input`, and adds each body's load, about the centre, to `loads`.
  void add_loads(Craft& craft, const Linkage& linkage, Vec3 input, std::span<Load> loads) const;

 private:
  /// A piece's own flow, in its part's frame.
  struct Blade {
    Vec3 velocity;
    double mach = 0;
    Vec3 mix = {};  // its deflection is the dot product of the input with this
  };

  const Surfaces& surfaces_;
  const LiftCurves* body_curves_;
  std::vector<Vec3> hull_velocities_;
  std::vector<Blade> blades_;
  Airflow flow_;
  Vec3 centre_;
};

}  // namespace periapse
