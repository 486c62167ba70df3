#pragma once

#include "io/toml_table.hpp"
#include "periapse/pilot.hpp"

namespace periapse {

/// A scenario's `[mission]` table, for a vessel of `world` that has parts.
Mission read_mission(const TomlTable& table, const World& world, VesselId vessel);

}  // namespace periapse
