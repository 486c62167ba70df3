// Parts that the mod TweakScale has made larger or smaller.
#pragma once

#include "io/config_node.hpp"
#include "periapse/parts.hpp"

namespace periapse::ksp {

/// Of a PART of a craft or a save, in length; 1 if it is not scaled.
double scale_of(const ConfigNode& part);

/// By the mod's own exponents. It must be compiled again.
PartType scaled_type(PartType type, double scale);

}  // namespace periapse::ksp
