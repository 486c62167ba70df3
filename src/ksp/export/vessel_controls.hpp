#pragma once

#include "io/config_draft.hpp"
#include "periapse/world.hpp"

namespace periapse::ksp {

/// Writes a VESSEL's levers, action groups and manoeuvre nodes, as far as they differ from those in
/// `start`. A vessel that is not in that world gets them all.
void write_controls(Draft& node, const World& start, const World& end, VesselId id);

}  // namespace periapse::ksp
