#pragma once

#include <memory>
#include <string>

#include "core/refusal.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// As `load_terrain`.
std::shared_ptr<const System> read_terrain_source(const System& system, const std::string& source,
                                                  Warnings& warnings);

}  // namespace periapse
