#pragma once

#include <deque>
#include <span>

#include "ksp/patch_syntax.hpp"

namespace periapse::ksp {

/// Applies ModuleManager patches: passes, needs, filters, edits, copies, deletions and arithmetic.
/// Variables and regular expressions are not evaluated; they leave text that is refused, with its
/// line, only if something reads that value.
class Patcher {
 public:
  /// `mods` are the installed ones; a patch's :FOR adds to them.
  explicit Patcher(ModNames mods) : mods_(std::move(mods)) {}

  /// The patched top-level nodes of one type. They point into `nodes`, and into this patcher.
  std::vector<ConfigNode> run(std::span<const ConfigNode* const> nodes, std::string_view type);

 private:
  /// A copy without what fails its :NEEDS.
  ConfigNode instantiate(const ConfigNode& source, std::string_view name);
  void edit(ConfigNode& target, const ConfigNode& patch);
  void patch_children(std::vector<ConfigNode>& nodes, const ConfigNode& patch, bool top_level);
  void patch_values(std::vector<ConfigValue>& values, const ConfigValue& patch);
  std::string_view compute(const ConfigValue& current, char arithmetic, const ConfigValue& operand);
  void spend(const Origin& origin);

  ModNames mods_;
  std::deque<std::string> computed_;
  std::size_t work_ = 0;
};

}  // namespace periapse::ksp
