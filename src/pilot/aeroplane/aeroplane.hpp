// What the steps of a mission leave to a craft's wings.
#pragma once

#include "pilot/aeroplane/winged_ascent.hpp"
#include "pilot/aeroplane/winged_landing.hpp"

namespace periapse {

/// Whether it stands on the ground, ready to take off under jets or propellers.
bool is_aeroplane(const World& world, const VesselStatus& vessel);

}  // namespace periapse
