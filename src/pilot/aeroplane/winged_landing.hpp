// The `land` step, for a craft that lands on wings and wheels.
#pragma once

#include "pilot/aeroplane/landing_flight.hpp"
#include "pilot/aeroplane/strip_trial.hpp"

namespace periapse {

struct WingedLanding {
  std::optional<aeroplane::LandingFlight> flight;  // none until the first tick
  PlanningJob<aeroplane::DescentPlan> planning;
  int plans = 0;
  BodyId body;                                 // that it lands on
  std::vector<aeroplane::Strip> other_strips;  // that end at its place, and are yet to be tried
  PlanningJob<aeroplane::StripChoice> trial;
  aeroplane::StripChoice choice;
};

void persist(auto& field, WingedLanding& it) {
  field("flight", it.flight);
  field("planning", it.planning);
  field("plans", it.plans);
  field("body", it.body);
  field.added("other_strips", it.other_strips);
  field.added("trial", it.trial);
  field.added("choice", it.choice);
}

/// Asked as a `land` step begins: whether it has landing gear, and wings that bear it in this air.
bool lands_on_wings(const Cockpit& cockpit, const MissionStep& step);
/// Whether it stands away from the step's place. To land on the runway, it flies a circuit.
bool must_take_off(const Cockpit& cockpit, const MissionStep& step);
/// Flies the rest of that step.
Progress land_on_wings(Cockpit& cockpit, const MissionStep& step, WingedLanding& memory);

}  // namespace periapse
