// Our two CSV tables.
#pragma once

#include <string>

#include "periapse/world.hpp"

namespace periapse {

/// Adds a vessel for each row of name, body, x, y, z, vx, vy, vz. Rows go straight into the world,
/// so that a table of millions is never held twice.
void read_object_table(const std::string& path, World& world);

/// As `load_propagation_table`.
ConicBatch read_propagation_table(const std::string& path);

}  // namespace periapse
