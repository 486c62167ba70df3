// The name of a top-level node, such as `@PART[a|b*]:HAS[@MODULE]:NEEDS[Mod]:AFTER[Mod]`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ksp/patching/scanning.hpp"
#include "ksp/patching/selector.hpp"
#include "ksp/patching/workspace.hpp"

namespace periapse::ksp {

/// In order, but that each mod has its `before`, `during` and `after` together.
enum class PatchPass : std::uint8_t { insert, first, untagged, before, during, after, last, final };

struct PatchHeader {
  PatchCommand command = PatchCommand::insert;
  std::string_view type;
  std::vector<std::string_view> names;  // patterns; with none, every node of the type
  std::vector<NodeCondition> conditions;
  std::optional<std::string_view> needs;
  PatchPass pass = PatchPass::insert;
  std::string_view mod;  // whose pass it is

  /// Refuses what ModuleManager drops, and warns of what it ignores.
  static PatchHeader parse(const ConfigNode& node, PatchWorkspace& workspace);

  [[nodiscard]] bool matches(const PatchNode& node, PatchBudget& budget) const;
};

/// The type that a top-level node defines or patches.
std::string_view type_in_header(std::string_view header);

}  // namespace periapse::ksp
