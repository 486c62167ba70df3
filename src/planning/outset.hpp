// Where a plan starts, and what it may ask for.
#pragma once

#include <optional>

#include "periapse/trajectory.hpp"

namespace periapse {

struct Outset {
  const System& system;
  Orbit orbit;
  Time now;

  [[nodiscard]] const Body& body() const { return system[orbit.body]; }
  /// The present patch, for at most this many revolutions.
  [[nodiscard]] Patch patch(double revolutions) const;
};

/// Refuses an altitude below the ground or outside the body's sphere of influence.
std::optional<Error> check_orbit_altitude(const Body& body, double altitude);
/// As that, but an apsis may lie underground, short of the very centre.
std::optional<Error> check_apsis_altitude(const Body& body, double altitude);

}  // namespace periapse
