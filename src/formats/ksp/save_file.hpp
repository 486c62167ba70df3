#pragma once

#include "formats/ksp/config_node.hpp"
#include "periapse/load.hpp"

namespace periapse::ksp {

/// Reads a .sfs save. A vessel that cannot be placed becomes a warning, unless that is true of all
/// of them. `options.system` must be set.
Scenario read_save(const ConfigFile& file, const LoadOptions& options);

/// Where a VESSEL node is.
AddVessel read_saved_vessel(const ConfigNode& vessel, const System& system);

}  // namespace periapse::ksp
