#include "io/mesh/mesh_file.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "io/mesh/readers.hpp"

namespace periapse {
namespace {

TriangleMesh read_by_extension(const std::string& path) {
  checked_file_size(path, mesh_size_limit);
  const std::string extension = extension_of(path);
  if (extension == ".gltf" || extension == ".glb") return read_gltf(path);
  if (extension == ".obj") return read_obj(path);
  if (extension == ".stl") return read_stl(path);
  refuse("a mesh must be .gltf, .glb, .obj or .stl", path);
}

}  // namespace

TriangleMesh read_mesh_file(const std::string& path) {
  TriangleMesh mesh = read_by_extension(path);
  if (mesh.triangles.empty()) refuse("the mesh has no triangles", path);
  if (!std::ranges::all_of(mesh.vertices, is_finite)) refuse("a vertex is not finite", path);
  for (Vec3& normal : mesh.normals) normal = normalized(normal);
  const auto is_unit = [](Vec3 normal) { return length(normal) > 0.5; };
  if (!std::ranges::all_of(mesh.normals, is_unit)) mesh.normals.clear();
  return mesh;
}

}  // namespace periapse
