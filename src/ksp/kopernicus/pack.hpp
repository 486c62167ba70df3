#pragma once

#include <string>

#include "core/refusal.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// The stock system as changed by the Kopernicus configs at `path`: a file, a folder of them, or
/// ModuleManager's cache.
SystemDefinition read_kopernicus(const std::string& path, const SystemDefinition& stock,
                                 Warnings& warnings);

}  // namespace periapse::ksp
