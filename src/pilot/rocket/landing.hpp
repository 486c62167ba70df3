// A rocket's way down, by a plan: through the air behind a shield and under parachutes, or on the
// engines, by braking along the ground and then sinking upright.
#pragma once

#include "pilot/rocket/landing_plan.hpp"
#include "pilot/rocket/landing_site.hpp"

namespace periapse {

enum LandingPhase : std::uint8_t {
  leaving_orbit,
  approaching,
  braking,
  entering,
  sinking,
  settling,
  capturing,
  boosting
};

struct LandingMemory {
  LandingPlan plan = {};
  int phase = leaving_orbit;
  int low_ticks = 0;  // in the air, near enough to the ground to lower its legs
  double stance = 0;  // m that it reaches below its centre, with its legs down
  Vec3 upright = {};  // in the craft's frame: the way that its legs push
  Time touchdown = {};
  LandingSite site = {};
  Vec3 boost_aim = {};
  bool has_slowed = false;  // to the plan's `entry_speed`
  bool has_hung = false;    // from a canopy
};

void persist(auto& field, LandingMemory& it) {
  field("phase", it.phase);
  field("attempts", it.low_ticks);
  field("reference", it.stance);
  field.added("upright", it.upright);
  field("mark", it.touchdown);
  field.added("site", it.site);
  field.added("plan", it.plan);
  field.added("boost_aim", it.boost_aim);
  field.added("has_slowed", it.has_slowed);
  field.added("has_hung", it.has_hung);
}

/// One tick. If a moon changes the path, it clears the plan's `body`, to ask for a new plan.
Progress fly_landing(Cockpit& cockpit, LandingMemory& memory);

// The phases, in approach.cpp, entry.cpp and touchdown.cpp.
Progress leave_orbit(Cockpit& cockpit, LandingMemory& memory);
Progress boost_to_aim(Cockpit& cockpit, LandingMemory& memory);
Progress approach_ground(Cockpit& cockpit, LandingMemory& memory);
Progress approach_air(Cockpit& cockpit, LandingMemory& memory);
Progress enter_air(Cockpit& cockpit, LandingMemory& memory);
Progress capture_after_skip(Cockpit& cockpit, LandingMemory& memory);
Progress settle_on_ground(Cockpit& cockpit, LandingMemory& memory);

/// If the path leaves this body within `wait` s, it waits for its return, or fails.
std::optional<Progress> await_return(Cockpit& cockpit, LandingMemory& memory, double wait);
void begin_sinking(Cockpit& cockpit, LandingMemory& memory);
/// Fires the stages that the plan sheds, once it is slow enough. Returns whether any is left to.
bool shed_by_plan(Cockpit& cockpit, const LandingPlan& plan);
/// In the craft's frame, the way that its legs push; zero if it has none, they disagree, or they
/// oppose its engines, as those of a payload may.
Vec3 upright_of(const Cockpit& cockpit);

}  // namespace periapse
