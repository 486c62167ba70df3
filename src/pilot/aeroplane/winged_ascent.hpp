// The `ascend` step, for a craft that takes off on wings.
#pragma once

#include "pilot/aeroplane/climb_search.hpp"
#include "pilot/planning_job.hpp"

namespace periapse {

struct WingedAscent {
  PlanningJob<aeroplane::ClimbChoice> search;
  std::optional<aeroplane::Climb> climb;  // none until it has waited for any target's plane
};

void persist(auto& field, WingedAscent& it) {
  field("search", it.search);
  field("climb", it.climb);
}

/// Asked as an `ascend` step begins.
bool ascends_on_wings(const Cockpit& cockpit);
/// Flies the whole of that step.
Progress ascend_on_wings(Cockpit& cockpit, const MissionStep& step, WingedAscent& memory);

}  // namespace periapse
