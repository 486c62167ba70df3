// The inner loop of flight on wings: from a wanted path to an attitude.
#pragma once

#include "pilot/aeroplane/aircraft.hpp"
#include "pilot/cockpit.hpp"

namespace periapse::aeroplane {

/// In s, between two calls of an `Autopilot`.
inline constexpr double control_interval = 0.1;

struct PathDemand {
  double climb_rate = 0;     // m/s
  double turn = 0;           // m/s2 to the right
  double response = 2;       // s in which to meet the climb rate
  double hardest_push = 12;  // m/s2 downward
  double most_bank = to_radians(50);
  double least_attack = to_radians(-6);
  double most_attack = to_radians(20);
};

struct Autopilot {
  Aircraft aircraft;
  double attack = 0;      // rad, as commanded
  double bank = 0;        // rad to the right, as commanded
  double lift_error = 0;  // m/s2 that it feels beyond what the polar gives
  double excess = 0;      // m/s2 of thrust less drag, smoothed

  void follow(Cockpit& cockpit, const PathDemand& demand);
  /// Pitches, and banks about the airflow, as fast as is safe. Both angles are in rad.
  void hold_attack(Cockpit& cockpit, double wanted_attack, double wanted_bank);

  /// In m/s: the fastest climb in which its speed falls no lower than `least_speed`.
  [[nodiscard]] double climb_keeping(const Cockpit& cockpit, double least_speed) const;
};

/// Holds the wings level, and the nose at `pitch` above a level direction.
void hold_on_ground(Cockpit& cockpit, Vec3 direction, double pitch);
/// In rad above the horizon.
double pitch_of(const Cockpit& cockpit);
/// In m/s2.
inline double gravity_of(const Cockpit& cockpit) {
  return cockpit.body.mu / (cockpit.radius * cockpit.radius);
}

/// The least altitude, from `planned` up, from which a gentle climb clears the ground that lies
/// along a level direction.
double find_safe_altitude(const Cockpit& cockpit, Vec3 direction, double planned);

void persist(auto& field, Autopilot& it) {
  field("aircraft", it.aircraft);
  field("attack", it.attack);
  field("bank", it.bank);
  field("lift_error", it.lift_error);
  field("excess", it.excess);
}

}  // namespace periapse::aeroplane
