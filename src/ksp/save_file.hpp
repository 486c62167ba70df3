#pragma once

#include "io/config_node.hpp"
#include "periapse/load.hpp"

namespace periapse::ksp {

/// The game's `lat`, `lon` and `alt` are those of a vessel's root, but a vessel on the ground is
/// put with its centre of mass there, unless an export has set this flag in it. The game ignores
/// the flag.
inline constexpr std::string_view placed_by_root = "placedByRoot";

/// Reads a .sfs save. A vessel that cannot be placed becomes a warning, unless that is true of all
/// of them. A fault in the parts refuses the file. The options must have a system and a catalogue.
Scenario read_save(const std::string& path, const LoadOptions& options);

/// Where a VESSEL node is.
AddVessel read_saved_vessel(const ConfigNode& vessel, const System& system);

}  // namespace periapse::ksp
