#pragma once

#include "io/toml_table.hpp"
#include "periapse/world.hpp"

namespace periapse {

/// Adds the bare objects of a scenario's [[swarm]] tables, on orbits that depend on the seed alone.
void add_swarms(std::span<const TomlTable> swarms, World& world);

}  // namespace periapse
