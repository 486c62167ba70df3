#pragma once

#include <tiny_gltf.h>

#include <string>
#include <vector>

#include "io/mesh/readers.hpp"
#include "periapse/result.hpp"

namespace periapse {

inline constexpr const char* gltf_draco_extension = "KHR_draco_mesh_compression";

/// The geometry of a .gltf or .glb file, in the terms of glTF 2.0. Its values have the right types,
/// but its indices and offsets are not yet checked. A Draco primitive has its extensions in
/// `extras`.
struct GltfFile {
  explicit GltfFile(std::string file);

  [[noreturn]] void refuse(const std::string& cause) const { refuse_mesh(cause, path); }

  /// Refuses an index beyond the list.
  template <class Item>
  const Item& at(const std::vector<Item>& list, int index, const char* noun) const {
    if (static_cast<std::size_t>(index) >= list.size())
      refuse(std::string("there is no ") + noun + ' ' + std::to_string(index));
    return list[static_cast<std::size_t>(index)];
  }

  std::string path;
  tinygltf::Model model;
  /// In place of the model's. One that cannot be read is no fault unless the geometry needs it.
  std::vector<Result<std::string>> buffers;
};

}  // namespace periapse
