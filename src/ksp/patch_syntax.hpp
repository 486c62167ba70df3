// The small language that ModuleManager puts into node names and keys.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/config_node.hpp"

namespace periapse::ksp {

/// In lower case.
using ModNames = std::set<std::string, std::less<>>;

/// `@Body[Ker*]:HAS[@Orbit]:NEEDS[OPM],0`, or for a value `@radius *`.
struct PatchName {
  struct Clause {
    std::string_view word;
    std::string_view argument;
  };

  char command = 0;  // one of @ % + $ - ! &, or 0 to insert
  std::string_view type;
  std::optional<std::string_view> pattern;  // for the node's name value
  std::vector<Clause> clauses;
  std::string_view index;  // which match: a number, from the end if negative, or * for all
  char arithmetic = 0;     // one of * / + - ! ^ before a value's equals sign

  static PatchName parse(std::string_view text);

  [[nodiscard]] std::optional<std::string_view> clause(std::string_view word) const;
  [[nodiscard]] bool needs_are_met(const ModNames& mods) const;
  [[nodiscard]] bool matches(const ConfigNode& node) const;
};

/// `*` stands for any text and `?` for any one character; `|` and `,` separate choices.
bool matches_pattern(std::string_view text, std::string_view pattern);

}  // namespace periapse::ksp
