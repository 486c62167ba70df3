// A pilot's care of its parachutes.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// Whether the part is a parachute that can still open.
bool is_packed(const Part& part);
bool has_open_canopy(const Craft& craft);

/// Whether parachutes alone may not do over high ground, as on Duna.
bool is_air_thin(const Cockpit& cockpit);

/// Arms those of a `CanopyUse`, and sets them to open over the highlands too. Once it is slow, it
/// opens the bays and fairings if they cover any.
void arm_parachutes(Cockpit& cockpit, int use);

/// Has the crew repack those that are spent, if it can. It must not be flying through air.
void repack_parachutes(Cockpit& cockpit);
/// After a landing, so that none opens on the way up.
void disarm_parachutes(Cockpit& cockpit);

}  // namespace periapse
