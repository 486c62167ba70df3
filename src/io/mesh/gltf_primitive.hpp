#pragma once

#include "io/mesh/gltf_file.hpp"

namespace periapse {

/// In its mesh's frame, with a normal for each vertex. Points and lines give vertices alone.
TriangleMesh read_gltf_primitive(const GltfFile& file, const tinygltf::Primitive& primitive);

}  // namespace periapse
