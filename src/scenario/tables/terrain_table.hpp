#pragma once

#include "io/toml_table.hpp"

namespace periapse {

/// Fills a body's terrain, or edits that of the base system. `radius` is the body's.
void read_terrain(const TomlTable& table, double radius, Terrain& terrain);

}  // namespace periapse
