// A path through a sphere of influence, by the figures that a route is solved for.
//
// Velocities are those at the edge of the sphere, not at infinity. A moon's sphere can be a third
// of its orbit, and a slow path through it is not even a hyperbola.
#pragma once

#include <optional>

#include "periapse/system.hpp"

namespace periapse::routing {

struct Passage {
  BodyId body;
  Time time;             // of the entry
  Vec3 velocity;         // m/s relative to the body, then
  double periapsis = 0;  // m from the centre
  double clock = 0;      // rad that the plane is turned about `velocity`, from the least inclined
  double boost = 0;      // m/s, burnt prograde at the periapsis
  /// A descent starts within the sphere, as from a moon, and has no entry. Its `time` is that of
  /// the periapsis, and its `velocity` points to the periapsis, with the speed there.
  bool is_descent = false;

  /// The passage that follows `conic` from `start`, which is its entry unless it is a descent.
  static Passage along(const Orbit& orbit, Time start, bool is_descent);

  [[nodiscard]] Vec3 pole() const;
  void set_pole(Vec3 pole);
  /// The clock angle, nearest to the present one, that comes nearest to this inclination.
  [[nodiscard]] double clock_for(double inclination) const;

  /// None if it is too slow to have so high a periapsis.
  [[nodiscard]] std::optional<Conic> conic(const System& system) const;
};

/// In m/s: the speed at `radius` of what crosses the edge of the sphere at `edge_speed`.
double speed_at(const Body& body, double edge_speed, double radius);
/// In m/s: the slowest entry that can have this periapsis.
double least_edge_speed(const Body& body, double periapsis);
/// The sine of half the angle through which a flyby turns the velocity, from edge to edge.
double half_turn_sine(const Body& body, double edge_speed, double periapsis);

/// The velocity at `position` that leaves the sphere with the velocity `at_edge`, going round the
/// way of `pole`.
Vec3 escape_velocity(const Body& body, Vec3 position, Vec3 at_edge, Vec3 pole);

}  // namespace periapse::routing
