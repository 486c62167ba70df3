// The `drive` step: it plans a route, drives it, and rests when its batteries are low.
#pragma once

#include "pilot/planning_job.hpp"
#include "pilot/rover/driver.hpp"

namespace periapse::rover {

enum DrivePhase : std::uint8_t { unpacking, surveying, driving, charging, parking };

struct DriveMemory {
  int phase = unpacking;
  Time since;  // the start of the phase
  LocalMap map;
  Driver driver;
  Route route;
  PlanningJob<Route> planning;
  double nearest = infinity;  // m: the least that its coarsest track has had left
  Time last_gain;
  double last_charge = 0;  // at that time, while it charges
  bool can_charge = true;
};

void persist(auto& field, DriveMemory& it) {
  field("phase", it.phase);
  field("phase_start", it.since);
  field("map", it.map);
  field("driver", it.driver);
  field("route", it.route);
  field("planning", it.planning);
  field("nearest", it.nearest);
  field("last_gain", it.last_gain);
  field("last_charge", it.last_charge);
  field("can_charge", it.can_charge);
}

/// Flies one tick.
Progress drive(Cockpit& cockpit, const MissionStep& step, DriveMemory& memory);

}  // namespace periapse::rover
