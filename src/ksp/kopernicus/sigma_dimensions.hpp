// Sigma Dimensions rescales a system by patches, but leaves two steps to its plug-in.
#pragma once

#include "io/config_node.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// Scales the heights of the ground, and moves the top of the air. `settings` is the
/// SigmaDimensions node that the patches leave in each body.
void finish_rescale(const ConfigNode& settings, BodyDefinition& body);

}  // namespace periapse::ksp
