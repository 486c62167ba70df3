// A glTF scene, flattened into one mesh. Skins, morph targets and animations are not applied.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/mesh/gltf_primitive.hpp"

namespace periapse {
namespace {

/// An affine map by columns, in single precision, as glTF defines it.
using GltfMatrix = std::array<float, 16>;

constexpr GltfMatrix gltf_identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

GltfMatrix gltf_product(const GltfMatrix& a, const GltfMatrix& b) {
  GltfMatrix product{};
  for (std::size_t i = 0; i < 16; ++i) {
    for (std::size_t k = 0; k < 4; ++k) product[i] += a[4 * k + i % 4] * b[i / 4 * 4 + k];
  }
  return product;
}

Vec3 gltf_transform(const GltfMatrix& m, Vec3 point) {
  const auto row = [&](std::size_t i) {
    return m[i] * static_cast<float>(point.x) + m[4 + i] * static_cast<float>(point.y) +
           m[8 + i] * static_cast<float>(point.z) + m[12 + i];
  };
  return {row(0), row(1), row(2)};
}

template <std::size_t Size>
std::array<float, Size> gltf_numbers(const GltfFile& file, const std::vector<double>& given,
                                     const char* key, std::array<float, Size> numbers) {
  if (!given.empty() && given.size() != Size)
    file.refuse(fmt::format("a node's {} must have {} numbers", key, Size));
  std::ranges::transform(given, numbers.begin(), [](double x) { return static_cast<float>(x); });
  return numbers;
}

/// From a node's frame to its parent's: its matrix, or else translation * rotation * scale.
GltfMatrix gltf_node_matrix(const GltfFile& file, const tinygltf::Node& node) {
  if (!node.matrix.empty()) return gltf_numbers(file, node.matrix, "matrix", gltf_identity);
  const auto [tx, ty, tz] = gltf_numbers<3>(file, node.translation, "translation", {0, 0, 0});
  const auto [x, y, z, w] = gltf_numbers<4>(file, node.rotation, "rotation", {0, 0, 0, 1});
  const auto [sx, sy, sz] = gltf_numbers<3>(file, node.scale, "scale", {1, 1, 1});
  // clang-format off
  return {sx * (1 - 2 * (y * y + z * z)), sx * 2 * (x * y + z * w), sx * 2 * (x * z - y * w), 0,
          sy * 2 * (x * y - z * w), sy * (1 - 2 * (x * x + z * z)), sy * 2 * (y * z + x * w), 0,
          sz * 2 * (x * z + y * w), sz * 2 * (y * z - x * w), sz * (1 - 2 * (x * x + y * y)), 0,
          tx, ty, tz, 1};
  // clang-format on
}

struct GltfInstance {
  int mesh;
  GltfMatrix matrix;
};

/// The meshes of the default scene, or else of the first, depth first.
std::vector<GltfInstance> gltf_instances(const GltfFile& file) {
  struct Visit {
    int node;
    std::size_t depth;
    GltfMatrix parent;
  };
  std::vector<Visit> stack;
  std::vector<GltfInstance> instances;
  std::size_t visits = 0;
  const auto push = [&](const std::vector<int>& nodes, std::size_t depth,
                        const GltfMatrix& parent) {
    // Nodes that share children can double the visits at each level.
    constexpr std::size_t limit = 2'000'000;
    visits += nodes.size();
    if (visits > limit) file.refuse(fmt::format("a scene has at most {} nodes", limit));
    for (std::size_t i = nodes.size(); i-- > 0;) stack.push_back({nodes[i], depth, parent});
  };
  const tinygltf::Model& model = file.model;
  push(file.at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes, 0, gltf_identity);
  while (!stack.empty()) {
    const Visit visit = stack.back();
    stack.pop_back();
    const tinygltf::Node& node = file.at(model.nodes, visit.node, "node");
    if (visit.depth >= model.nodes.size()) file.refuse("a node is its own ancestor");
    const GltfMatrix matrix = gltf_product(visit.parent, gltf_node_matrix(file, node));
    if (node.mesh >= 0) instances.push_back({node.mesh, matrix});
    push(node.children, visit.depth + 1, matrix);
  }
  return instances;
}

void append_transformed(TriangleMesh& mesh, const TriangleMesh& piece, const GltfMatrix& m) {
  const Mat3 axes{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
  // Normals go by the inverse transpose, which is the cofactors over the determinant.
  const Mat3 cofactors{cross(axes.y, axes.z), cross(axes.z, axes.x), cross(axes.x, axes.y)};
  const bool mirrors = dot(axes.x, cofactors.x) < 0;
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Vec3 vertex : piece.vertices) mesh.vertices.push_back(gltf_transform(m, vertex));
  for (const Vec3 normal : piece.normals)
    mesh.normals.push_back(cofactors * (mirrors ? -normal : normal));
  for (auto [a, b, c] : piece.triangles) {
    if (mirrors) std::swap(b, c);  // or the solid would be inside out
    mesh.triangles.push_back({first + a, first + b, first + c});
  }
}

TriangleMesh read_gltf_mesh(const GltfFile& file, int index) {
  TriangleMesh mesh;
  for (const auto& primitive : file.at(file.model.meshes, index, "mesh").primitives) {
    const TriangleMesh piece = read_gltf_primitive(file, primitive);
    check_mesh_size(mesh.triangles.size() + piece.triangles.size(),
                    mesh.vertices.size() + piece.vertices.size(), file.path);
    append_transformed(mesh, piece, gltf_identity);
  }
  return mesh;
}

}  // namespace

TriangleMesh read_gltf(const std::string& path) {
  const GltfFile file(path);
  const std::vector<GltfInstance> instances = gltf_instances(file);

  // Each instance is a copy, so they are counted before any is made.
  std::map<int, TriangleMesh> meshes;
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  for (const GltfInstance& instance : instances) {
    const auto [entry, is_new] = meshes.try_emplace(instance.mesh);
    if (is_new) entry->second = read_gltf_mesh(file, instance.mesh);
    triangles += entry->second.triangles.size();
    vertices += entry->second.vertices.size();
    check_mesh_size(triangles, vertices, path);
  }
  TriangleMesh scene;
  for (const auto& [mesh, matrix] : instances) append_transformed(scene, meshes[mesh], matrix);
  return scene;
}

}  // namespace periapse
