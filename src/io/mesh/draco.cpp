#include "io/mesh/draco.hpp"

#include <draco/compression/decode.h>

#include "io/mesh/readers.hpp"

namespace periapse {
namespace {

/// Empty if there is no such attribute, or it does not hold a vector for each point.
std::vector<Vec3> read_draco_vectors(const draco::Mesh& mesh, int id) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(static_cast<unsigned>(id));
  if (attribute == nullptr || attribute->num_components() != 3) return {};
  std::vector<Vec3> vectors;
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex index = attribute->mapped_index(point);
    std::array<float, 3> value{};
    if (index.value() >= attribute->size() || !attribute->ConvertValue(index, 3, value.data()))
      return {};
    vectors.push_back({value[0], value[1], value[2]});
  }
  return vectors;
}

}  // namespace

TriangleMesh decode_draco(std::string_view bytes, int position_id, int normal_id,
                          const std::string& path) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::Mesh decoded;
  const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded);
  if (!status.ok()) refuse_mesh("its Draco data is damaged: " + status.error_msg_string(), path);
  check_mesh_size(decoded.num_faces(), decoded.num_points(), path);

  TriangleMesh mesh;
  mesh.vertices = read_draco_vectors(decoded, position_id);
  mesh.normals = read_draco_vectors(decoded, normal_id);
  mesh.normals.resize(mesh.vertices.size());
  for (draco::FaceIndex face(0); face < decoded.num_faces(); ++face) {
    const auto [a, b, c] = decoded.face(face);
    if (std::max({a, b, c}).value() >= mesh.vertices.size())
      refuse_mesh("its Draco data lacks the position of a vertex", path);
    mesh.triangles.push_back({a.value(), b.value(), c.value()});
  }
  return mesh;
}

}  // namespace periapse
