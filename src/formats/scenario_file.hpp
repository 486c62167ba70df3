#pragma once

#include "formats/toml_table.hpp"
#include "periapse/load.hpp"

namespace periapse {

/// Our own scenario format; docs/inputs.md describes it. `options.system` must be set.
Scenario read_scenario_file(const TomlTable& root, const LoadOptions& options);

}  // namespace periapse
