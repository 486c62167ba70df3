#pragma once

#include "io/toml_table.hpp"

namespace periapse {

/// Fills a body's terrain, or edits that of the base system.
void read_terrain(const TomlTable& table, Terrain& terrain);

}  // namespace periapse
