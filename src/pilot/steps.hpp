// One function for each kind of step. Each is called once a tick until it is done.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

Progress ascend(Cockpit& cockpit, const MissionStep& step);
Progress transfer(Cockpit& cockpit, const MissionStep& step);
/// Circularising, or moving an apsis.
Progress reshape_orbit(Cockpit& cockpit, const MissionStep& step);
Progress burn_nodes(Cockpit& cockpit);
Progress land(Cockpit& cockpit);
Progress cruise(Cockpit& cockpit, const MissionStep& step);
Progress rendezvous(Cockpit& cockpit, const MissionStep& step);
Progress dock_with(Cockpit& cockpit, const MissionStep& step);

inline Progress refuse_on_the_ground() {
  return Progress::failed("it is on the ground, and must ascend first");
}

}  // namespace periapse
