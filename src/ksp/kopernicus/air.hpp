// What a Kopernicus Atmosphere node means.
#pragma once

#include "io/config_node.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// Edits the air that the body has from its template. Its size and gravity must be known.
void read_kopernicus_air(const ConfigNode& node, BodyProperties& body);

}  // namespace periapse::ksp
