// Choosing a rocket's landing by rehearsing it.
#pragma once

#include "pilot/rehearsal.hpp"
#include "pilot/rocket/landing_plan.hpp"
#include "pilot/rocket/sequel.hpp"

namespace periapse {

/// What a search starts from.
struct LandingProblem {
  LandingPlan usual;
  Sequel sequel;
  Vec3 place;               // body-fixed unit vector; zero for anywhere
  std::vector<Vec3> marks;  // near that, of which the usual plan has the first
  Time first_burn;          // the earliest for which it can have turned
  Time last_burn;           // before its path meets the air, the ground or another body

  LandingProblem(const Cockpit& cockpit, Vec3 own_place);
};

/// The usual plan, if that leaves it whole, upright, at its place and able to fly the rest of its
/// mission; or else the best that it can find. It does no more work than ends by the plan's start.
Task<LandingPlan> search_landing(Rehearsal start, LandingProblem problem);

}  // namespace periapse
