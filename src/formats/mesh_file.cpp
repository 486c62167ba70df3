#include "formats/mesh_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <filesystem>

#include "formats/refusal.hpp"
#include "formats/text_file.hpp"

namespace periapse {
namespace {

constexpr std::size_t size_limit = 256 * mebibyte;
constexpr std::size_t triangle_limit = 2'000'000;

Vec3 to_vec3(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

void append(TriangleMesh& mesh, const aiMesh& source) {
  const auto offset = static_cast<std::uint32_t>(mesh.vertices.size());
  for (unsigned i = 0; i < source.mNumVertices; ++i) {
    mesh.vertices.push_back(to_vec3(source.mVertices[i]));
    if (source.HasNormals()) mesh.normals.push_back(normalized(to_vec3(source.mNormals[i])));
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.triangles.push_back(
        {offset + face.mIndices[0], offset + face.mIndices[1], offset + face.mIndices[2]});
  }
}

const aiScene* import(Assimp::Importer& importer, const std::string& path) {
  constexpr unsigned steps =
      aiProcess_Triangulate | aiProcess_PreTransformVertices | aiProcess_ValidateDataStructure;
  const std::string extension = extension_of(path);
  if (extension == ".gltf" || extension == ".glb" || extension == ".stl")
    return importer.ReadFile(path, steps);
  if (extension != ".obj") refuse("a mesh must be .gltf, .glb, .obj or .stl", path);
  // An OBJ file is text that people edit, so it gets the same care for its encoding as ours.
  const std::string text = read_text(path, size_limit);
  return importer.ReadFileFromMemory(text.data(), text.size(), steps, "obj");
}

}  // namespace

TriangleMesh read_mesh_file(const std::string& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) refuse("cannot open it: " + error.message(), path);
  if (size > size_limit)
    refuse(fmt::format("a mesh file has at most {} MiB", size_limit / mebibyte), path);
  Assimp::Importer importer;
  const aiScene* scene = import(importer, path);
  if (scene == nullptr)
    refuse(std::string("cannot read the mesh: ") + importer.GetErrorString(), path);

  TriangleMesh mesh;
  for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) append(mesh, *source);
  if (mesh.triangles.empty() || mesh.triangles.size() > triangle_limit) {
    refuse(fmt::format("a mesh has from 1 to {} triangles", triangle_limit), path);
  }
  if (!std::ranges::all_of(mesh.vertices, is_finite)) refuse("a vertex is not finite", path);
  const auto is_unit = [](Vec3 normal) { return length(normal) > 0.5; };
  if (mesh.normals.size() != mesh.vertices.size() || !std::ranges::all_of(mesh.normals, is_unit))
    mesh.normals.clear();
  return mesh;
}

}  // namespace periapse
