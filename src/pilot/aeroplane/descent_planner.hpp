// Choosing when and how an aircraft leaves space.
#pragma once

#include "pilot/aeroplane/landing_flight.hpp"
#include "pilot/rehearsal.hpp"

namespace periapse::aeroplane {

struct DescentRequest {
  Conic orbit;
  Time earliest;       // for a burn
  double delta_v = 0;  // m/s that it has
  bool may_rehearse = true;
};

/// With fuel for a low orbit, it brakes into one. Without, it must skip straight to its strip.
DescentPlan::Purpose purpose_of_pass(double delta_v);

/// From a high orbit, a pass that brakes it; after that, a low orbit to wait in; and from there,
/// the burn that brings it to its strip. A plan whose rehearsal fails is made gentler.
Task<DescentPlan> plan_descent(Rehearsal start, LandingFlight flight, DescentRequest request);

}  // namespace periapse::aeroplane
