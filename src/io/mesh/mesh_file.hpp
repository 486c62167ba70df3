#pragma once

#include <string>

#include "periapse/geometry.hpp"

namespace periapse {

/// As `load_mesh`.
TriangleMesh read_mesh_file(const std::string& path);

}  // namespace periapse
