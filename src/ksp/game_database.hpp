#pragma once

#include <deque>
#include <initializer_list>

#include "ksp/installation.hpp"
#include "ksp/patching/patcher.hpp"

namespace periapse::ksp {

/// The configs of an installation as the game would see them: from ModuleManager's cache if there
/// is one, and otherwise from the files, with their patches applied.
class GameDatabase {
 public:
  /// In a folder, a file that cannot be read becomes a warning.
  GameDatabase(const Installation& installation, Warnings& warnings);

  /// The top-level nodes that define or patch a type, as they are written.
  [[nodiscard]] std::vector<const ConfigNode*> written(std::string_view type) const;
  [[nodiscard]] bool defines(std::string_view type) const;

  /// Supplies each top-level node of `text` for patches to act on, unless its type is defined.
  /// `name` stands for a file's name in messages.
  void add_defaults(std::string text, std::string name);

  /// The nodes of these types, which point into this database. Call it once.
  RootNodes patch(std::initializer_list<std::string_view> types);
  [[nodiscard]] std::span<const Patcher::Target> targets() const { return patcher_.targets(); }

 private:
  /// Null if it cannot be read. With `is_vital`, that is refused.
  const ConfigNode* read(const std::string& path, bool is_vital);
  void add_nodes(const ConfigNode& root);
  void read_cache(const Installation& installation);
  void read_physics_file(const Installation& installation);

  Warnings& warnings_;
  std::deque<ConfigFile> files_;
  ConfigNode physics_;
  std::vector<const ConfigNode*> nodes_;
  Patcher patcher_;
};

/// The game reads only the first node of some types. Null if there is none; others are warned of.
const ConfigNode* first_of(std::span<const ConfigNode> nodes, Warnings& warnings);

/// The English texts of Localization nodes.
Translations read_translations(std::span<const ConfigNode> nodes);
/// A text may end in a mark for grammar, as in "Kerbin^N", or in an escaped space.
std::string_view without_grammar_marks(std::string_view text);

}  // namespace periapse::ksp
