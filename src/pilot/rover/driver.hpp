// Steering, throttle and brakes, to follow a track.
#pragma once

#include "pilot/cockpit.hpp"
#include "pilot/rover/chassis.hpp"
#include "pilot/rover/route.hpp"

namespace periapse::rover {

/// In s, between two calls of a `Driver`.
inline constexpr double driving_interval = 0.1;

struct Driver {
  Chassis chassis;
  double stalled_time = 0;    // s for which it has tried to move, and has not
  double reversing_time = 0;  // s for which it still backs
  int stalls = 0;

  /// Drives along the track at no more than `speed_limit`, and so that it can stop at its end.
  /// With no track, it stops.
  void follow(Cockpit& cockpit, const Country& country, const Track& track, double speed_limit);
};

/// In m/s: as fast as is prudent in that gravity.
double usual_speed(double gravity);

void persist(auto& field, Driver& it) {
  field("chassis", it.chassis);
  field("stalled_time", it.stalled_time);
  field("reversing_time", it.reversing_time);
  field("stalls", it.stalls);
}

}  // namespace periapse::rover
