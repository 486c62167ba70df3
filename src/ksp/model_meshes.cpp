#include "ksp/model_meshes.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "geometry/meshing.hpp"

namespace periapse::ksp {
namespace {

enum class Array : std::uint8_t {
  start = 13,
  positions = 14,
  first_uvs = 15,
  second_uvs = 16,
  normals = 17,
  tangents = 18,
  triangles = 19,
  influences = 20,
  bind_poses = 21,
  end = 22,
  colours = 32,
};

Array read_array_code(ByteReader& in) {
  return static_cast<Array>(std::clamp(in.integer(), 0, 255));
}

std::vector<Vec3> read_vectors(ByteReader& in, std::size_t count) {
  std::vector<Vec3> vectors(count);
  for (Vec3& vector : vectors) vector = in.vector();
  return vectors;
}

void read_triangles(ByteReader& in, std::size_t vertex_count, TriangleMesh& mesh) {
  const std::size_t corners = in.count("corners", 4);
  if (corners % 3 != 0) in.refuse(fmt::format("{} corners do not make whole triangles", corners));
  const std::size_t first = mesh.triangles.size();
  mesh.triangles.resize(first + corners / 3);
  for (auto& triangle : std::span(mesh.triangles).subspan(first)) {
    for (std::uint32_t& corner : triangle) {
      corner = static_cast<std::uint32_t>(in.integer());
      if (corner >= vertex_count)
        in.refuse(fmt::format("a triangle names vertex {} of {}", corner, vertex_count));
    }
  }
}

void read_influences(ByteReader& in, std::size_t vertex_count, Skin& skin) {
  skin.influences.resize(vertex_count);
  for (auto& influences : skin.influences) {
    for (Skin::Influence& influence : influences)
      influence = {static_cast<std::uint32_t>(in.integer()), in.number()};
  }
}

void read_bind_poses(ByteReader& in, Skin& skin) {
  skin.bind_poses.resize(in.count("bind poses", 64));
  for (Affine& pose : skin.bind_poses) {
    Mat3 rows;
    for (const auto& [row, shift] :
         {std::pair{&rows.x, &pose.shift.x}, {&rows.y, &pose.shift.y}, {&rows.z, &pose.shift.z}}) {
      *row = in.vector();
      *shift = in.number();
    }
    pose.linear = rows.transposed();
    in.take(16);  // 0, 0, 0, 1
  }
}

/// Along z, and with no straight part if it is too short to have one.
TriangleMesh capsule(double radius, double height) {
  constexpr std::uint32_t bands = 4;  // in each cap
  const double straight = std::max(0.0, height / 2 - radius);
  std::array<ProfilePoint, std::size_t{2} * (bands + 1)> profile;
  for (std::size_t i = 0; i <= bands; ++i) {
    const auto [sin, cos] = elementary::sin_cos(pi / 2 * static_cast<double>(i) / bands);
    profile.at(i) = {radius * sin, -straight - radius * cos};
    profile.at(profile.size() - 1 - i) = {radius * sin, straight + radius * cos};
  }
  return *revolve(profile, 4 * bands);
}

TriangleMesh read_capsule(ByteReader& in) {
  const double radius = std::abs(in.number());
  TriangleMesh mesh = capsule(radius, in.number());
  const std::int32_t axis = in.integer();
  if (axis < 0 || axis > 2) in.refuse(fmt::format("a capsule lies along axis {}", axis));
  for (Vec3& vertex : mesh.vertices) {
    const auto [x, y, z] = vertex;
    if (axis < 2) vertex = axis == 0 ? Vec3{z, x, y} : Vec3{y, z, x};
  }
  return mesh;
}

}  // namespace

ModelMesh read_model_mesh(ByteReader& in) {
  if (read_array_code(in) != Array::start) in.refuse("a mesh should start here");
  const std::size_t count = in.count("vertices", 12);
  in.take(4);  // the number of submeshes, each of which announces itself
  ModelMesh mesh;
  for (Array code = read_array_code(in); code != Array::end; code = read_array_code(in)) {
    switch (code) {
      case Array::positions:
        mesh.surface.vertices = read_vectors(in, count);
        break;
      case Array::normals:
        mesh.surface.normals = read_vectors(in, count);
        break;
      case Array::triangles:
        read_triangles(in, count, mesh.surface);
        break;
      case Array::influences:
        read_influences(in, count, mesh.skin);
        break;
      case Array::bind_poses:
        read_bind_poses(in, mesh.skin);
        break;
      case Array::first_uvs:
      case Array::second_uvs:
        in.take(8 * count);
        break;
      case Array::tangents:
        in.take(16 * count);
        break;
      case Array::colours:
        in.take(4 * count);
        break;
      default:
        in.refuse("a mesh has an array of an unknown kind");
    }
  }
  if (mesh.surface.vertices.size() != count) in.refuse("a mesh ends without its positions");
  for (const Vec3 vertex : mesh.surface.vertices) mesh.box.include(vertex);
  return mesh;
}

TriangleMesh read_collider_surface(ByteReader& in, ColliderKind kind) {
  TriangleMesh mesh;
  switch (kind) {
    case ColliderKind::mesh:
      in.take(1);  // whether it is convex
      return read_model_mesh(in).surface;
    case ColliderKind::sphere:
      mesh = capsule(std::abs(in.number()), 0);
      break;
    case ColliderKind::capsule:
      mesh = read_capsule(in);
      break;
    case ColliderKind::box:
      mesh = *triangulate(Slab{in.vector()});
      break;
  }
  const Vec3 centre = in.vector();
  for (Vec3& vertex : mesh.vertices) vertex += centre;
  return {std::move(mesh.vertices), std::move(mesh.triangles)};
}

}  // namespace periapse::ksp
