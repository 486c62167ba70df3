// A craft that is not quite as it was designed.
#pragma once

#include "io/toml_table.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// Applies the `scale` and then the `payload` of a [[vessel]] table.
void scale_craft(const TomlTable& vessel, Craft& craft);

}  // namespace periapse
