#pragma once

#include "ksp/saved_parts.hpp"

namespace periapse::ksp {

/// The parts of a VESSEL node, in the frame of its root; null if it has none.
std::shared_ptr<Craft> read_vessel_parts(const ConfigNode& vessel, PartReader& reader);

}  // namespace periapse::ksp
