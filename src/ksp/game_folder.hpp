#pragma once

#include "core/refusal.hpp"
#include "periapse/parts.hpp"

namespace periapse::ksp {

/// Adds the parts, resources, physics and names of a KSP install, or of its GameData or
/// ModuleManager cache alone. A config that cannot be used becomes a warning.
void read_game(const std::string& path, Catalogue& catalogue, Warnings& warnings);

}  // namespace periapse::ksp
