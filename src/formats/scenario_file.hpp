#pragma once

#include "formats/toml_table.hpp"
#include "periapse/load.hpp"

namespace periapse {

/// Our own scenario format; docs/inputs.md describes it. The options must have a system and a
/// catalogue.
Scenario read_scenario_file(const TomlTable& root, const LoadOptions& options);

}  // namespace periapse
