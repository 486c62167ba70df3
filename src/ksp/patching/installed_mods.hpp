#pragma once

#include <set>
#include <string>
#include <string_view>

#include "io/config_node.hpp"

namespace periapse::ksp {

/// What :NEEDS and the passes ask about.
class InstalledMods {
 public:
  /// With those that every patched game has.
  InstalledMods();

  void add(std::string_view name);
  /// `path` runs from GameData, as "Squad/Parts" does.
  void add_folder(std::string path) { folders_.insert(std::move(path)); }

  /// In any letter case.
  [[nodiscard]] bool contains(std::string_view name) const;
  /// `needs` is as "A|B,!C&D/Parts". One that cannot be read is refused at `origin`.
  [[nodiscard]] bool meet(std::string_view needs, const Origin& origin) const;

 private:
  [[nodiscard]] bool has_mod_or_folder(std::string_view name) const;

  std::set<std::string, std::less<>> names_;  // in lower case
  std::set<std::string, std::less<>> folders_;
};

/// Mods take their turns in the order of this key, which is that of .NET's invariant culture: marks
/// come before digits and letters, and letter case and hyphens count for nothing.
std::string turn_of_mod(std::string_view name);

}  // namespace periapse::ksp
