#pragma once

#include "io/toml_table.hpp"

namespace periapse {

/// Fills a landscape, or edits that of the base system; all but its level sites.
void read_landscape(const TomlTable& table, Landscape& landscape);

Biome read_biome(const TomlTable& table);

}  // namespace periapse
