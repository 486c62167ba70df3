// What is settled about a mesh file before assimp reads it.
#pragma once

#include <optional>
#include <string>

namespace periapse {

void check_triangle_count(std::size_t count, const std::string& path);

/// The file as UTF-8, since assimp knows no other encoding; none if it is binary. Where the format
/// shows them plainly, too many triangles are refused here, long before assimp would have them.
std::optional<std::string> read_mesh_text(const std::string& path);

}  // namespace periapse
