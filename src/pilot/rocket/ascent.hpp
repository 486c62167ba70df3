#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

enum AscentPhase : std::uint8_t { lifting, turning, coasting_up, inserting, trimming };

struct AscentMemory {
  int phase = lifting;
  int tumbling_ticks = 0;
  double tumble_altitude = 0;  // m, where it began to
  double lead = 0;             // s before the apoapsis at which the last burn starts
  int trims = 0;
  double last_miss = 0;  // m, of both apsides, before the last trim
};

void persist(auto& field, AscentMemory& it) {
  field("phase", it.phase);
  field("attempts", it.phase == trimming ? it.trims : it.tumbling_ticks);
  field("reference", it.phase == trimming ? it.last_miss : it.tumble_altitude);
  field("trim", it.lead);
}

/// One tick of an `ascend` step. With the phase `coasting_up`, it takes over a vessel whose
/// apoapsis is at the step's altitude, however that got there.
Progress fly_ascent(Cockpit& cockpit, const MissionStep& step, AscentMemory& memory);

}  // namespace periapse
