#pragma once

#include "io/toml_table.hpp"

namespace periapse {

/// Our own system format; docs/systems.md describes it.
SystemDefinition read_system_file(const TomlTable& root);

/// The built-in Kerbol system, which KSP's own files take for granted.
SystemDefinition stock_system();

/// Overwrites the orientation and phase of `elements` with those that an orbit table gives.
void read_orbit_angles(const TomlTable& orbit, Elements& elements);

}  // namespace periapse
