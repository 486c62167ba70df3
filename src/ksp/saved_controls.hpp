// The levers and switches of a vessel in a save.
#pragma once

#include "io/config_node.hpp"
#include "periapse/world.hpp"

namespace periapse::ksp {

/// Its throttle, trim, SAS, RCS and brakes. The game runs only the `active` vessel and those near
/// it, so any other gets no throttle or trim that would move it.
Controls read_controls(const ConfigNode& node, const VesselStatus& vessel,
                       const VesselStatus& active);

}  // namespace periapse::ksp
