#pragma once

#include "services/classes.hpp"

namespace periapse::krpc {

/// The sums of the nozzles that push each way, along and about the vessel's axes.
struct ThrusterReach {
  Bounds force{{}, {}};   // N
  Bounds torque{{}, {}};  // N m, in the game's left-handed sense
};

/// Of one part, or of all.
ThrusterReach thruster_reach(const VesselView& vessel, std::optional<PartIndex> only = {});

inline AxisRange range_of(const Bounds& reach) { return {{reach.high, reach.low}}; }

}  // namespace periapse::krpc
