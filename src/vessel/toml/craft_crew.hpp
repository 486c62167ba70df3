#pragma once

#include "io/toml_table.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// The `crew` of a `[[part]]`, in place of whoever its type comes with.
void read_crew(const TomlTable& table, Part& part);

}  // namespace periapse
