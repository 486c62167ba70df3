#pragma once

#include "scenario/tables/vessel_table.hpp"

namespace periapse {

/// Our own scenario format; docs/inputs.md describes it. The options must have a system and a
/// catalogue.
Scenario read_scenario_file(const TomlTable& root, const LoadOptions& options,
                            const Designs& designs = {});

}  // namespace periapse
