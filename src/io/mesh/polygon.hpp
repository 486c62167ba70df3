#pragma once

#include "periapse/geometry.hpp"

namespace periapse {

/// Adds the triangles of the polygon whose corners are the mesh's vertices from `first` on. It may
/// be concave, and should be nearly flat. The work can grow with the cube of the corners, so each
/// test of a corner is taken from `budget`, and this returns false once that is spent.
bool triangulate_polygon(TriangleMesh& mesh, std::uint32_t first, std::int64_t& budget);

}  // namespace periapse
