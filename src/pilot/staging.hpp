#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// Fires the next stage when this one is spent and a later one can still burn. Call it in each tick
/// that wants thrust. Returns false if there is none and will be none.
bool keep_staged(Cockpit& cockpit);

/// In s at full throttle in a vacuum, through as many stages as it takes.
double staged_burn_time(const Craft& craft, double delta_v);

/// Fires the next stage, if any is left that drops a part which `keeper` would be without. Returns
/// whether there was one.
bool shed_stage_below(Cockpit& cockpit, PartIndex keeper);

/// Whether a rotor of the craft carries a blade.
bool has_propeller(const Craft& craft);

}  // namespace periapse
