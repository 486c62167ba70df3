#pragma once

#include "ksp/patcher.hpp"

namespace periapse::ksp {

/// The configs at a path as the game would see them: from ModuleManager's cache if there is one,
/// and otherwise from the files, with their patches applied.
class GameDatabase {
 public:
  /// `path` is a file or a folder. In a folder, a file that cannot be read becomes a warning.
  GameDatabase(const std::string& path, Warnings& warnings);

  /// Whether there is a node of this type; with `or_patch`, or a patch for one.
  [[nodiscard]] bool has(std::string_view type, bool or_patch) const;

  /// The top-level nodes of one type, which point into this database. `base` is loaded first.
  std::vector<ConfigNode> patched(std::string_view type, const ConfigNode* base = nullptr);

 private:
  std::vector<ConfigFile> files_;
  std::vector<const ConfigNode*> nodes_;
  std::deque<ConfigNode> dumps_;
  Patcher patcher_;
};

}  // namespace periapse::ksp
