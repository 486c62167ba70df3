// The guidance of a rocket from the ground to a circular orbit.
#pragma once

#include "pilot/step.hpp"

namespace periapse {

enum AscentPhase : std::uint8_t { lifting, turning, coasting_up, inserting, trimming };

/// What the pilot chooses before it lifts off.
struct AscentPlan {
  AscentProfile profile = {};            // the step's own keys outrank these
  int stages_left = Craft::stage_limit;  // it fires any above this at once, for their thrust
};

void persist(auto& field, AscentPlan& it) {
  field("profile", it.profile);
  field("stages_left", it.stages_left);
}

/// With every key set: the step's, or else the plan's, or else the default for that body.
AscentProfile profile_for(const World& world, const Body& body, const MissionStep& step,
                          const AscentPlan& plan);

struct AscentMemory {
  int phase = lifting;
  int tumbling_ticks = 0;
  double tumble_altitude = 0;  // m, where it began to
  double lead = 0;             // s before the apoapsis at which the last burn starts
  int trims = 0;
  double last_miss = 0;  // m, of both apsides, before the last trim
  AscentPlan plan = {};
  BodyId body = {};
};

void persist(auto& field, AscentMemory& it) {
  field("phase", it.phase);
  field("attempts", it.phase == trimming ? it.trims : it.tumbling_ticks);
  field("reference", it.phase == trimming ? it.last_miss : it.tumble_altitude);
  field("trim", it.lead);
  field.added("plan", it.plan);
  field.added("body", it.body);
}

/// One tick of an `ascend` step. With the phase `coasting_up`, it takes over a vessel whose
/// apoapsis is at the step's altitude, however that got there.
Progress fly_ascent(Cockpit& cockpit, const MissionStep& step, AscentMemory& memory);

}  // namespace periapse
