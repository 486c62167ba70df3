#pragma once

#include "io/toml_table.hpp"

namespace periapse {

/// Fills or edits the air of a body whose size and gravity are known.
void read_atmosphere(const TomlTable& table, BodyProperties& body);

}  // namespace periapse
