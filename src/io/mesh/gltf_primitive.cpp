#include "io/mesh/gltf_primitive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/refusal.hpp"
#include "io/mesh/draco.hpp"

namespace periapse {
namespace {

std::string_view gltf_view_bytes(const GltfFile& file, int index) {
  const tinygltf::BufferView& view = file.at(file.model.bufferViews, index, "buffer view");
  const Result<std::string>& loaded = file.at(file.buffers, view.buffer, "buffer");
  if (!loaded) throw Refusal(loaded.error());
  const std::string_view buffer = *loaded;
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
    file.refuse(fmt::format("buffer view {} runs past the end of its buffer", index));
  return buffer.substr(view.byteOffset, view.byteLength);
}

/// Where the elements of an accessor, or of one of its sparse arrays, lie in a buffer view.
struct GltfArray {
  int view;
  std::size_t offset;  // bytes
  std::size_t count;
  int component_type;
  std::size_t width;        // components in an element
  bool normalized = false;  // whether integers stand for fractions of their range
  std::size_t stride = 0;   // bytes; 0 if packed
};

template <class Component>
std::vector<double> read_gltf_components(const GltfFile& file, const GltfArray& array) {
  const std::string_view bytes = gltf_view_bytes(file, array.view);
  const std::size_t size = array.width * sizeof(Component);
  const std::size_t stride = array.stride != 0 ? array.stride : size;
  if (array.count == 0) return {};
  if (stride < size ||
      array.offset + std::uint64_t{stride} * (array.count - 1) + size > bytes.size())
    file.refuse(fmt::format("an accessor does not fit in buffer view {}", array.view));
  const bool is_fraction = array.normalized && std::is_integral_v<Component>;
  std::vector<double> values;
  values.reserve(array.count * array.width);
  for (std::size_t i = 0; i < array.count; ++i) {
    for (std::size_t at = 0; at < size; at += sizeof(Component)) {
      const double value = little_endian_at<Component>(bytes, array.offset + i * stride + at);
      values.push_back(is_fraction ? std::max(value / std::numeric_limits<Component>::max(), -1.0)
                                   : value);
    }
  }
  return values;
}

std::vector<double> read_gltf_array(const GltfFile& file, const GltfArray& array) {
  switch (array.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read_gltf_components<std::int8_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read_gltf_components<std::uint8_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read_gltf_components<std::int16_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read_gltf_components<std::uint16_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read_gltf_components<std::uint32_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return read_gltf_components<float>(file, array);
    default:
      file.refuse(fmt::format("component type {} is unknown", array.component_type));
  }
}

std::uint32_t checked_gltf_index(const GltfFile& file, double index, std::size_t count) {
  if (index >= 0 && index < static_cast<double>(count) && index == std::floor(index))
    return static_cast<std::uint32_t>(index);
  file.refuse(fmt::format("index {} is out of range: there are {} elements", index, count));
}

/// A sparse accessor lists the elements that differ from those in its buffer view.
void apply_sparse_values(const GltfFile& file, const tinygltf::Accessor& accessor,
                         std::size_t width, std::vector<double>& values) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count > accessor.count) file.refuse("a sparse accessor has more values than elements");
  const std::vector<double> indices = read_gltf_array(
      file, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
             sparse.indices.componentType, 1});
  const std::vector<double> changes = read_gltf_array(
      file, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
             accessor.componentType, width, accessor.normalized});
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t element = checked_gltf_index(file, indices[i], accessor.count);
    std::copy_n(&changes[i * width], width, &values[element * width]);
  }
}

/// The components of all the elements, which must be scalars (`width` 1) or vectors (3).
std::vector<double> read_gltf_accessor(const GltfFile& file, int index, std::size_t width) {
  const tinygltf::Accessor& accessor = file.at(file.model.accessors, index, "accessor");
  if (accessor.type != (width == 1 ? TINYGLTF_TYPE_SCALAR : TINYGLTF_TYPE_VEC3))
    file.refuse(fmt::format("accessor {} must be {}", index, width == 1 ? "SCALAR" : "VEC3"));
  check_mesh_size(0, accessor.count, file.path);
  std::vector<double> values;
  if (accessor.bufferView >= 0) {
    const std::size_t stride =
        file.at(file.model.bufferViews, accessor.bufferView, "buffer view").byteStride;
    values = read_gltf_array(file, {accessor.bufferView, accessor.byteOffset, accessor.count,
                                    accessor.componentType, width, accessor.normalized, stride});
  } else if (accessor.sparse.isSparse) {
    values.resize(accessor.count * width);
  } else {
    file.refuse(fmt::format("accessor {} has no data", index));
  }
  if (accessor.sparse.isSparse) apply_sparse_values(file, accessor, width, values);
  return values;
}

std::vector<Vec3> read_gltf_vectors(const GltfFile& file, int accessor) {
  const std::vector<double> values = read_gltf_accessor(file, accessor, 3);
  std::vector<Vec3> vectors(values.size() / 3);
  for (std::size_t i = 0; i < vectors.size(); ++i)
    vectors[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
  return vectors;
}

std::vector<std::uint32_t> read_gltf_indices(const GltfFile& file, int accessor,
                                             std::size_t vertex_count) {
  std::vector<std::uint32_t> indices;
  if (accessor < 0) {
    indices.resize(vertex_count);
    std::iota(indices.begin(), indices.end(), 0U);
  } else {
    for (const double index : read_gltf_accessor(file, accessor, 1))
      indices.push_back(checked_gltf_index(file, index, vertex_count));
  }
  return indices;
}

void add_gltf_triangles(TriangleMesh& mesh, std::span<const std::uint32_t> indices, int mode) {
  for (std::size_t i = 2; i < indices.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    std::array triangle = {indices[i - 2], indices[i - 1], indices[i]};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) triangle[0] = indices[0];
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) std::swap(triangle[0], triangle[1]);
    mesh.triangles.push_back(triangle);
  }
}

TriangleMesh read_draco_primitive(const GltfFile& file, const tinygltf::Value& extension) {
  const auto id = [](const tinygltf::Value& object, const char* key) {
    return object.Has(key) ? object.Get(key).GetNumberAsInt() : -1;
  };
  if (!extension.IsObject() || !extension.Get("attributes").IsObject())
    file.refuse("a Draco primitive has no positions");
  const tinygltf::Value& attributes = extension.Get("attributes");
  return decode_draco(gltf_view_bytes(file, id(extension, "bufferView")),
                      id(attributes, "POSITION"), id(attributes, "NORMAL"), file.path);
}

}  // namespace

TriangleMesh read_gltf_primitive(const GltfFile& file, const tinygltf::Primitive& primitive) {
  if (primitive.extras.Has(gltf_draco_extension))
    return read_draco_primitive(file, primitive.extras.Get(gltf_draco_extension));
  if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
    file.refuse(fmt::format("primitive mode {} is unknown", primitive.mode));
  if (!primitive.attributes.contains("POSITION")) file.refuse("a primitive has no positions");

  TriangleMesh mesh;
  mesh.vertices = read_gltf_vectors(file, primitive.attributes.at("POSITION"));
  if (primitive.attributes.contains("NORMAL"))
    mesh.normals = read_gltf_vectors(file, primitive.attributes.at("NORMAL"));
  if (mesh.normals.size() != mesh.vertices.size()) mesh.normals.assign(mesh.vertices.size(), {});
  if (primitive.mode >= TINYGLTF_MODE_TRIANGLES) {
    add_gltf_triangles(mesh, read_gltf_indices(file, primitive.indices, mesh.vertices.size()),
                       primitive.mode);
  }
  return mesh;
}

}  // namespace periapse
