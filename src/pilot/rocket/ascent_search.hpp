// Choosing a rocket's ascent by rehearsing it.
#pragma once

#include "pilot/rehearsal.hpp"
#include "pilot/rocket/ascent.hpp"

namespace periapse {

struct AscentChoice {
  AscentPlan plan;
  Time start;          // at which it was rehearsed
  std::string remark;  // empty if the first rehearsal sufficed
};

void persist(auto& field, AscentChoice& it) {
  field("plan", it.plan);
  field("start", it.start);
  field("remark", it.remark);
}

/// Whether the vessel can wait for a search, has the delta-v, and is left something to choose.
bool wants_ascent_search(const Cockpit& cockpit, const MissionStep& step);

/// The default plan if that reaches orbit, or else the first that does, or else the nearest. With
/// `optimise`, or if it would be left a little short of the `onward` m/s that its mission needs,
/// the cheapest that it can then find. The step's own keys are never changed.
Task<AscentChoice> search_ascent(Rehearsal start, MissionStep step, double onward);

}  // namespace periapse
