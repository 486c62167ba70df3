#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ksp/patching/installed_mods.hpp"
#include "ksp/patching/workspace.hpp"

namespace periapse::ksp {

/// By type, in the order of loading.
using RootNodes = std::map<std::string_view, std::vector<ConfigNode>>;

/// The text of each key, such as "#LOC_title".
using Translations = std::map<std::string_view, std::string_view>;

/// Applies patches as ModuleManager 4.2.3 does; docs/mods.md describes the language. What it would
/// log as an error is skipped here too, with a warning. Only patches past a limit are refused.
class Patcher {
 public:
  static constexpr int loop_limit = 100'000;  // rounds of MM_PATCH_LOOP on one node

  /// A name, or a pattern for names, that a patch has looked for.
  struct Target {
    std::string_view type;
    std::string_view name;
    Origin origin;
  };

  Patcher(InstalledMods mods, Warnings& warnings)
      : mods_(std::move(mods)), workspace_(warnings), warnings_(warnings) {}

  /// The game translates values as it loads them, so patches meet the texts and not their keys.
  void translate_by(Translations translations) { translations_ = std::move(translations); }

  /// `nodes` are all the top-level ones of a game, in its order. The result has the `wanted` types,
  /// and points into `nodes` and into this patcher, which runs only once.
  RootNodes run(std::span<const ConfigNode* const> nodes, std::span<const std::string_view> wanted);

  [[nodiscard]] std::span<const Target> targets() const { return targets_; }

 private:
  struct Patch;

  void declare_mod(std::string_view header);
  std::optional<Patch> prepare(const ConfigNode& node);
  /// Removes a :NEEDS from a name or a key, and says whether it is met.
  bool take_needs(std::string_view& name, const Origin& origin);
  /// Translated, and without whatever fails its :NEEDS.
  std::shared_ptr<PatchNode> draft_of(const ConfigNode& node, std::string_view type);
  void apply(const Patch& patch);

  InstalledMods mods_;
  Translations translations_;
  PatchWorkspace workspace_;
  Warnings& warnings_;
  std::vector<Target> targets_;
};

}  // namespace periapse::ksp
