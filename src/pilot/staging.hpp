// When to fire a stage, and what to do first.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// Fires the next stage when this one is spent and a later one can still burn. It frees no payload
/// while an engine burns, and cuts no canopy away. Call it in each tick that wants thrust. Returns
/// false if there is none and will be none.
bool keep_staged(Cockpit& cockpit);

/// Fires a stage at a time until only `stages_left` are left. Returns whether more are.
bool stage_down_to(Cockpit& cockpit, int stages_left);

/// In s at full throttle in a vacuum, through as many stages as it takes.
double staged_burn_time(const Craft& craft, double delta_v);
double staged_burn_time(std::span<const StageReport> stages, double delta_v);

/// In m/s in a vacuum, of the stages from `stages_left` on.
double delta_v_left(const Craft& craft, int stages_left = Craft::stage_limit);

/// Whether a rotor of the craft carries a blade.
bool has_propeller(const Craft& craft);

}  // namespace periapse
