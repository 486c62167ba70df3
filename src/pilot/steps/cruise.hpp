// What other steps borrow from `cruise`: its take-off and its climb.
#pragma once

#include <cstdint>

#include "pilot/cockpit.hpp"

namespace periapse {

enum CruisePhase : std::uint8_t { rolling, climbing, holding, crossing };

/// The angle and the throttle are the integral terms of their loops.
struct CruiseMemory {
  int phase = rolling;
  double angle_of_attack = 0;  // rad
  double throttle = 0;
  Time level_since;
  double safe_altitude = 0;  // m, from which it can clear the ground ahead
  Time next_look;
};

void persist(auto& field, CruiseMemory& it) {
  field("phase", it.phase);
  field("trim", it.angle_of_attack);
  field("reference", it.throttle);
  field("mark", it.level_since);
  field.added("safe_altitude", it.safe_altitude);
  field.added("next_look", it.next_look);
}

/// A take-off, and a climb to a height from which to fly elsewhere.
struct TakeOff {
  double heading = 0;   // rad from north toward east
  double altitude = 0;  // m
  CruiseMemory cruise = {};

  /// From where the vessel stands, the way that it faces.
  static TakeOff straight_ahead(const Cockpit& cockpit);
  /// Flies one tick.
  Progress fly(Cockpit& cockpit);
};

void persist(auto& field, TakeOff& it) {
  field("heading", it.heading);
  field("altitude", it.altitude);
  field("cruise", it.cruise);
}

}  // namespace periapse
