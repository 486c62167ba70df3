#pragma once

#include "periapse/rotation.hpp"

namespace periapse {

/// What a step needs of a vessel's mass and shape. It changes only when the vessel is weighed.
template <class Real, class Vec, class Matrix>
struct BasicPlant {
  Matrix to_axes;  // from the craft's frame to the vessel's
  Matrix inertia;  // kg m2, in the craft's frame
  Matrix inverse_inertia;
  Vec axis_inertia;  // about the vessel's axes
  Vec inverse_axis_inertia;
  Real mobility;     // m2/kg: how fast the air damps its motion
  Real turnability;  // m/kg: how hard the air swings it
};

using Plant = BasicPlant<double, Vec3, Mat3>;

}  // namespace periapse
