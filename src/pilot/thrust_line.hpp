// Which way a vessel's engines push, and how hard they can without turning it.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// For the engines that are lit and have fuel, or if there are none, for the next to be lit.
ThrustLine find_thrust_line(const Cockpit& cockpit);

/// As `Cockpit::aim_thrust`, but it also rolls the vessel if its engines do not push forward.
double aim_thrust_line(Cockpit& cockpit, const ThrustLine& line, Vec3 direction);

}  // namespace periapse
