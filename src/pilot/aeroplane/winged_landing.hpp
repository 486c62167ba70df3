// The `land` step, for a craft that lands on wings and wheels.
#pragma once

#include "pilot/aeroplane/landing_flight.hpp"

namespace periapse {

struct WingedLanding {
  std::optional<aeroplane::LandingFlight> flight;  // none until the first tick
  PlanningJob<aeroplane::DescentPlan> planning;
  int plans = 0;
  BodyId body;  // that it lands on
};

void persist(auto& field, WingedLanding& it) {
  field("flight", it.flight);
  field("planning", it.planning);
  field("plans", it.plans);
  field("body", it.body);
}

/// Asked as a `land` step begins: whether it has landing gear, and wings that bear it in this air.
bool lands_on_wings(const Cockpit& cockpit, const MissionStep& step);
/// Flies the whole of that step.
Progress land_on_wings(Cockpit& cockpit, const MissionStep& step, WingedLanding& memory);

}  // namespace periapse
