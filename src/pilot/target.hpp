// The other vessel of a rendezvous.
#pragma once

#include <string>

#include "periapse/world.hpp"

namespace periapse {

/// Why `vessel` cannot go to `target`; empty if it can.
std::string target_fault(const World& world, const VesselStatus& vessel, VesselId target);

/// In m from its centre of mass, in any attitude; 0 for a bare object.
double reach_of(const VesselStatus& vessel);

}  // namespace periapse
