#pragma once

#include <string>
#include <string_view>

#include "periapse/geometry.hpp"

namespace periapse {

/// The ids are those of Draco's attributes. If there is none for normals, they are zero.
TriangleMesh decode_draco(std::string_view bytes, int position_id, int normal_id,
                          const std::string& path);

}  // namespace periapse
