// From the top of the glide to a stop: the circuit, the final, the flare and the roll-out.
#pragma once

#include "pilot/aeroplane/autopilot.hpp"
#include "pilot/aeroplane/circuit.hpp"
#include "pilot/aeroplane/glide_path.hpp"
#include "pilot/aeroplane/strip.hpp"

namespace periapse::aeroplane {

struct Approach {
  Strip strip;
  GlidePath glide;
  Circuit circuit;
  double flown = 0;            // m along the circuit
  double cruise_altitude = 0;  // m, that its engines keep until it meets the glide path
  double safe_altitude = 0;    // m, from which it clears the ground ahead
  Time next_plan;
  Time next_look;
  bool has_gear_down = false;
  bool has_airbrakes_out = false;
  bool has_touched = false;

  /// To a runway, it takes whichever end suits.
  void begin(const Cockpit& cockpit, const Aircraft& aircraft, const Strip& chosen);
  /// Flies one tick. Returns whether it has come to a stop.
  bool fly(Cockpit& cockpit, Autopilot& autopilot);
};

/// In m/s2: how hard it can brake.
double braking_of(const Aircraft& aircraft, double gravity);

void persist(auto& field, Approach& it) {
  field("strip", it.strip);
  field("glide", it.glide);
  field("circuit", it.circuit);
  field("flown", it.flown);
  field("cruise_altitude", it.cruise_altitude);
  field("safe_altitude", it.safe_altitude);
  field("next_plan", it.next_plan);
  field("next_look", it.next_look);
  field("has_gear_down", it.has_gear_down);
  field("has_airbrakes_out", it.has_airbrakes_out);
  field("has_touched", it.has_touched);
}

}  // namespace periapse::aeroplane
