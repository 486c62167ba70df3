// Which nodes a patch acts on: wildcards, :HAS and indices.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "ksp/patching/budget.hpp"
#include "ksp/patching/patch_node.hpp"

namespace periapse::ksp {

bool has_wildcard(std::string_view pattern);
/// `*` stands for any text, and `?` for any one character.
bool matches_wildcards(std::string_view text, std::string_view pattern, PatchBudget& budget);

/// One term of a :HAS: `@NODE[name]`, `!NODE[name]`, `#key[value]` or `~key[value]`.
struct NodeCondition {
  char kind = 0;
  std::string subject;
  std::optional<std::string> pattern;
  std::optional<double> bound;       // for a pattern such as `>2`
  std::vector<NodeCondition> inner;  // of its own :HAS
};

/// `text` is what the brackets of a :HAS hold.
std::vector<NodeCondition> parse_conditions(std::string_view text, const Origin& origin);
bool meets_all(const PatchNode& node, std::span<const NodeCondition> conditions,
               PatchBudget& budget);

/// `MODULE[Engine*],1` or `MODULE:HAS[@PROPELLANT]`. It picks among the children of a node.
struct NodeSelector {
  std::string_view type;
  std::optional<std::string> name;
  int index = 0;           // from the end if negative; past either end, the nearest is taken
  bool takes_all = false;  // from `index` on, for `,*` or a :HAS
  std::vector<NodeCondition> conditions;

  static NodeSelector parse(std::string_view text, const Origin& origin);

  /// Ascending positions in `parent.children`.
  [[nodiscard]] std::vector<std::size_t> select(const PatchNode& parent, PatchBudget& budget) const;
};

}  // namespace periapse::ksp
