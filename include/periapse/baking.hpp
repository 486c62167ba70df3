// Drag cubes from files: meshes, the game's models and part configs, and our own parts.
#pragma once

#include <string>
#include <vector>

#include "periapse/drag_cube.hpp"
#include "periapse/result.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// One pose of a part, in our axes.
struct BakedPose {
  DragCube cube;                          // named as the game names it, with any drag modifiers
  std::vector<Component> shapes;          // what was baked
  BakeOptions options;                    // and how
  std::vector<Component> colliders = {};  // of a .mu model: solids and triggers
};

struct BakedPart {
  std::string name;
  std::vector<BakedPose> poses = {};
  bool has_game_axes = false;  // its file's y is our z, and its z our y

  /// The index in our cubes of what its file would call this face.
  [[nodiscard]] std::size_t our_face(std::size_t file_face) const {
    constexpr std::array<std::size_t, 6> exchanged = {0, 1, 4, 5, 2, 3};
    return has_game_axes ? exchanged.at(file_face) : file_face;
  }
  [[nodiscard]] DragCube in_file_axes(const DragCube& cube) const;
};

struct BakeFileOptions {
  int resolution = BakeOptions().resolution;
  std::string game = {};  // a KSP folder or its GameData, for models that are not above the config
};

/// `path` is a glTF, OBJ or STL mesh, a .mu model, a .cfg with PART nodes, or a TOML file with
/// `[[part_type]]` tables. Of several PART nodes, one that cannot be baked becomes a warning.
Result<std::vector<BakedPart>> bake_file(const std::string& path,
                                         const BakeFileOptions& options = {},
                                         std::vector<Error>* warnings = nullptr);

/// Writes a DRAG_CUBE node for each part, in its file's axes, to a .cfg or .txt file.
Result<Done> save_drag_cubes(std::span<const BakedPart> parts, const std::string& path,
                             bool force = false);

}  // namespace periapse
