// What a Kopernicus Body node means.
#pragma once

#include <span>

#include "io/config_node.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// Whatever the node leaves out comes from its template, a body of `stock`.
BodyDefinition read_kopernicus_body(const ConfigNode& node, const SystemDefinition& stock,
                                    double system_epoch);

/// Applies the rules that need a body's parent, once all the bodies are known.
void settle_kopernicus_orbits(SystemDefinition& system, std::span<const ConfigNode* const> nodes,
                              const SystemDefinition& stock);

}  // namespace periapse::ksp
