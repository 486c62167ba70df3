// A craft's axis groups, and the tracks of its robotic controllers.
#pragma once

#include <span>

#include "ksp/saved_parts.hpp"

namespace periapse::ksp {

/// `nodes` are the PARTs of its parts, whose tree has been read.
void read_tracks(Craft& craft, std::span<const ConfigNode* const> nodes, PartReader& reader);

}  // namespace periapse::ksp
