// Trying a manoeuvre in a copy of the world before flying it.
#pragma once

#include <functional>

#include "core/task.hpp"
#include "pilot/cockpit.hpp"

namespace periapse {

/// A vessel alone in a world of its own, with its pilot. Its parts keep their ids.
struct Rehearsal {
  World world;
  PilotState pilot;  // whose `is_rehearsing` is set
  /// How the last `rehearse` ended: done, failed, or still going when its time was up.
  Progress progress = {};
  double peak_heat = 0;  // the greatest `Instruments::heat` so far
  double work = 0;       // that it has counted so far

  explicit Rehearsal(const Cockpit& cockpit);

  [[nodiscard]] VesselStatus vessel() const { return world.vessel(pilot.vessel); }
  [[nodiscard]] Instruments gauges() const { return world.instruments(pilot.vessel); }
  [[nodiscard]] bool has_succeeded() const { return progress.kind == Progress::Kind::done; }
};

/// Flies one tick, as a step does. It keeps its own memory.
using Script = std::function<Progress(Cockpit&)>;

/// Flies `script` until it is done or fails, the vessel is lost, or the vessel has been in flight,
/// rather than on rails, for `most_flight` s. The result can be copied and flown on from.
Task<Rehearsal> rehearse(Rehearsal rehearsal, Script script, double most_flight);

}  // namespace periapse
