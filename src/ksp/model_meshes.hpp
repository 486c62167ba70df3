// The records of a .mu file that hold geometry.
#pragma once

#include "ksp/byte_reader.hpp"
#include "ksp/model.hpp"

namespace periapse::ksp {

/// In the order of their records' codes.
enum class ColliderKind : std::uint8_t { mesh, sphere, capsule, box };

/// All but the skin's bones, which the enclosing record names.
ModelMesh read_model_mesh(ByteReader& in);

TriangleMesh read_collider_surface(ByteReader& in, ColliderKind kind);

}  // namespace periapse::ksp
