#include "formats/mesh_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <iterator>

#include "formats/mesh_text.hpp"
#include "formats/refusal.hpp"

namespace periapse {
namespace {

/// Gives assimp the decoded text in place of one file, and the files beside it as they are.
class DecodedFiles final : public Assimp::DefaultIOSystem {
 public:
  DecodedFiles(std::string path, std::string text)
      : path_(std::move(path)), text_(std::move(text)) {}

  Assimp::IOStream* Open(const char* path, const char* mode) override {
    if (path != path_) return DefaultIOSystem::Open(path, mode);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text_.data()),
                                      text_.size());
  }

 private:
  std::string path_;
  std::string text_;
};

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

/// Each node that uses a mesh makes a copy of it.
std::size_t count_faces(const aiScene& scene) {
  std::size_t count = 0;
  for (std::vector<const aiNode*> nodes = {scene.mRootNode}; !nodes.empty();) {
    const aiNode& node = *nodes.back();
    nodes.pop_back();
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      count += scene.mMeshes[mesh]->mNumFaces;
    std::ranges::copy(std::span(node.mChildren, node.mNumChildren), std::back_inserter(nodes));
  }
  return count;
}

const aiScene* import(Assimp::Importer& importer, const std::string& path) {
  if (auto text = read_mesh_text(path))
    importer.SetIOHandler(new DecodedFiles(path, *std::move(text)));  // which it then owns
  const aiScene* scene = importer.ReadFile(path, aiProcess_ValidateDataStructure);
  if (scene == nullptr) return nullptr;
  check_triangle_count(count_faces(*scene), path);
  return importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_PreTransformVertices);
}

}  // namespace

TriangleMesh read_mesh_file(const std::string& path) {
  Assimp::Importer importer;
  const aiScene* scene = import(importer, path);
  if (scene == nullptr)
    refuse(std::string("cannot read the mesh: ") + importer.GetErrorString(), path);

  TriangleMesh mesh;
  for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) append(mesh, *source);
  if (mesh.triangles.empty()) refuse("the mesh has no triangles", path);
  check_triangle_count(mesh.triangles.size(), path);
  if (!std::ranges::all_of(mesh.vertices, is_finite)) refuse("a vertex is not finite", path);
  const auto is_unit = [](Vec3 normal) { return length(normal) > 0.5; };
  if (mesh.normals.size() != mesh.vertices.size() || !std::ranges::all_of(mesh.normals, is_unit))
    mesh.normals.clear();
  return mesh;
}

}  // namespace periapse
