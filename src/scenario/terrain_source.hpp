#pragma once

#include <memory>
#include <string>

#include "core/refusal.hpp"
#include "io/toml_table.hpp"
#include "periapse/maps.hpp"

namespace periapse {

/// As `load_terrain`.
std::shared_ptr<const System> read_terrain_source(const System& system, const std::string& source,
                                                  const TerrainOptions& options,
                                                  Warnings& warnings);

/// The source that a scenario names, relative to its own folder; empty if it names none.
std::string terrain_source_of(const TomlTable& scenario);

}  // namespace periapse
