// What the steps of a mission leave to a craft's wings.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// Whether it stands on the ground, ready to take off under jets or propellers.
bool is_aeroplane(const World& world, const VesselStatus& vessel);

struct WingedAscent {};
void persist(auto& /*field*/, WingedAscent& /*it*/) {}

/// Asked as an `ascend` step begins.
bool ascends_on_wings(const Cockpit& cockpit);
/// Flies the whole of that step.
Progress ascend_on_wings(Cockpit& cockpit, const MissionStep& step, WingedAscent& memory);

struct WingedLanding {};
void persist(auto& /*field*/, WingedLanding& /*it*/) {}

/// Asked as a `land` step begins.
bool lands_on_wings(const Cockpit& cockpit, const MissionStep& step);
/// Flies the whole of that step.
Progress land_on_wings(Cockpit& cockpit, const MissionStep& step, WingedLanding& memory);

}  // namespace periapse
