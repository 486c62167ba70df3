// Which ports two vessels dock by, and at what roll.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// The ports that a docking is to join, and the vessel's attitude then, in the target's craft's
/// frame.
struct Berth {
  PartId port;
  PartId other_port;
  Vec3 nose;
  Vec3 roof;
};

/// Why no port of `craft` could mate with `target`, even once uncovered; empty if one could.
std::string port_fault(const Craft& craft, const VesselStatus& target);

/// Whether a stage that is still to fire drops what sits on a port that fits one of `target`.
bool would_staging_uncover(const Craft& craft, const VesselStatus& target);

/// Of the free ports that match, the pair that needs the least travel and turning, and that the
/// vessel can reach along the target's port's axis without touching anything.
Result<Berth> choose_berth(const Cockpit& cockpit, const VesselStatus& target);

}  // namespace periapse
