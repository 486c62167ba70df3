// The ground of a pack's body. Its PQS settings are not an algorithm, so it gets a stand-in.
#pragma once

#include "io/config_node.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// `body` comes with the terrain of its template, if it has one, and with its own name and air.
void read_kopernicus_ground(const ConfigNode& node, const SystemDefinition& stock,
                            BodyDefinition& body);

}  // namespace periapse::ksp
