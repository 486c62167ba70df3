// Where a plan starts, and what it may ask for.
#pragma once

#include <optional>

#include "core/task.hpp"
#include "periapse/trajectory.hpp"

namespace periapse {

struct Outset {
  const System& system;
  Orbit orbit;
  Time now;

  [[nodiscard]] const Body& body() const { return system[orbit.body]; }
  /// The present patch, for at most this many revolutions.
  [[nodiscard]] Patch patch(double revolutions) const;
  /// The event that ends the present patch before `until`, if any. An orbit that might meet
  /// something is followed for 500 revolutions at most.
  [[nodiscard]] Task<std::optional<Event>> ending_before(Time until) const;
  /// In s: how long it can put off a burn, if the present patch ends within `span`; else infinite.
  [[nodiscard]] Task<double> time_to_leave(double span) const;
};

/// In m from the centre: the top of a body's air, or of its ground if that is higher.
double clear_radius(const System& system, const Body& body);

/// The child of `centre` that is `body` or holds it; null if `body` is the centre.
BodyId child_toward(const System& system, BodyId centre, BodyId body);
/// The lowest body that is, or holds, each of the two.
BodyId common_centre(const System& system, BodyId one, BodyId other);

/// Refuses an altitude below the ground or outside the body's sphere of influence.
std::optional<Error> check_orbit_altitude(const Body& body, double altitude);
/// As that, but an apsis may lie underground, short of the very centre.
std::optional<Error> check_apsis_altitude(const Body& body, double altitude);

}  // namespace periapse
