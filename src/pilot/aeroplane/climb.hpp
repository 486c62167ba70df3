// A spaceplane's way from the runway to orbit, by a given profile.
#pragma once

#include "pilot/aeroplane/autopilot.hpp"
#include "pilot/aeroplane/powerplant.hpp"
#include "pilot/rocket/ascent.hpp"

namespace periapse::aeroplane {

struct ClimbProfile {
  double run_speed = 380;    // m/s to which it accelerates low down
  double gradient = 17;      // m that it then climbs for each m/s that it gains
  double handover = 2.5;     // m/s2 left from the fading jets, at which the rockets take over
  double zoom_rate = 180;    // m/s of climb, under rockets
  double zoom_attack = 0.2;  // rad, at most, to keep that
  bool is_assisted = false;  // by rockets, for the take-off and through the speed of sound
};

enum ClimbPhase : std::uint8_t { lining_up, taking_off, on_jets, zooming, on_rockets, in_space };

struct Climb {
  ClimbProfile profile;
  Vec3 pole;  // of the orbit, if the step has a target; or else zero
  Autopilot autopilot;
  Powerplant powerplant;
  int phase = lining_up;
  Time since;                // the start of the phase
  double base_altitude = 0;  // m, of its run
  double safe_altitude = 0;  // m, from which it can clear the ground ahead
  Time next_look;
  double peak_thrust = 0;  // N, of its jets
  double best_energy = 0;  // m of energy height
  Time last_gain;          // of that
  AscentMemory insertion;

  Progress fly(Cockpit& cockpit, const MissionStep& step);
};

/// In m/s: the least that the step's orbit would still take, with no losses.
double shortfall_of(const World& world, const VesselStatus& vessel, const MissionStep& step);

void persist(auto& field, ClimbProfile& it) {
  field("run_speed", it.run_speed);
  field("gradient", it.gradient);
  field("handover", it.handover);
  field("zoom_rate", it.zoom_rate);
  field("zoom_attack", it.zoom_attack);
  field("is_assisted", it.is_assisted);
}

void persist(auto& field, Climb& it) {
  field("profile", it.profile);
  field("pole", it.pole);
  field("autopilot", it.autopilot);
  field("powerplant", it.powerplant);
  field("phase", it.phase);
  field("since", it.since);
  field("base_altitude", it.base_altitude);
  field("safe_altitude", it.safe_altitude);
  field("next_look", it.next_look);
  field("peak_thrust", it.peak_thrust);
  field("best_energy", it.best_energy);
  field("last_gain", it.last_gain);
  field("insertion", it.insertion);
}

}  // namespace periapse::aeroplane
