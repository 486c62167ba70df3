#pragma once

#include "io/config_draft.hpp"
#include "periapse/world.hpp"

namespace periapse::ksp {

/// Writes a VESSEL's levers, action groups and manoeuvre nodes, as far as they differ from those in
/// `start`. A vessel that is not in that world gets them all. One that has `come_into_range` gets
/// all its levers, since the saved ones were not obeyed here and now would be.
void write_controls(Draft& node, const World& start, const World& end, VesselId id,
                    bool come_into_range);

}  // namespace periapse::ksp
