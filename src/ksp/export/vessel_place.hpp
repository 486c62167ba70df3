#pragma once

#include "ksp/export/layout.hpp"
#include "periapse/world.hpp"

namespace periapse::ksp {

/// Writes a VESSEL's orbit, place, attitude, situation and clock, as far as they differ from those
/// in `start`. `own` is its original, if it has one; `layout` is null for a vessel with no parts.
void write_place(Draft& node, const World& start, const World& end, VesselId id,
                 const Original* own, const Layout* layout);

}  // namespace periapse::ksp
