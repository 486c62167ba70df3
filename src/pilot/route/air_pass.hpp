// One pass through the air, and the search by rehearsal for how deep it may go.
#pragma once

#include "core/task.hpp"
#include "pilot/rehearsal.hpp"

namespace periapse {

/// In s until the path next comes down into the air: 0 within it, and infinite for never.
double time_to_air(const Cockpit& cockpit);

/// Brings the periapsis to that altitude: the first of its `looks` sets it, and the others trim it,
/// each from nearer. It is done when no more are due.
Progress aim_pass(Cockpit& cockpit, double periapsis, bool is_nose_first, int& looks);
/// Waits for the air, folds the panels and turns one end to it. It is done on reaching the air.
Progress meet_air(Cockpit& cockpit, bool is_nose_first);
/// It is done on leaving the air, and fails once it no longer can.
Progress pass_through_air(const Cockpit& cockpit);

struct PassQuery {
  double apoapsis = 0;                     // m of altitude, at which the last pass should leave it
  double lowest = 0;                       // m of altitude, that a pass must keep
  std::optional<bool> is_nose_first = {};  // by default, whichever end does better
};

struct PassDepth {
  std::optional<double> periapsis = {};  // m of altitude; none if the air is of no use
  bool is_nose_first = false;
  double heat = 0;  // the peak of `Instruments::heat`
};

void persist(auto& field, PassDepth& it) {
  field("periapsis", it.periapsis);
  field("is_nose_first", it.is_nose_first);
  field("heat", it.heat);
}

/// The deepest pass that breaks nothing, keeps cool enough, and leaves the apoapsis high enough.
Task<PassDepth> choose_depth(Rehearsal start, PassQuery query);

}  // namespace periapse
