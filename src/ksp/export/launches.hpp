#pragma once

#include "ksp/export/fresh_ids.hpp"
#include "ksp/provenance.hpp"

namespace periapse::ksp {

/// The VESSEL that a launch starts as, in the layout of `game`, whose count of launches it raises.
/// `file` is the launch's own. Its place, its crew and its parts' poses are left to be written.
Draft launched_vessel(const Launch& launch, const Draft& file, Draft& game, FreshIds& ids);

}  // namespace periapse::ksp
