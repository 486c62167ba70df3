#pragma once

#include <span>
#include <utility>

#include "ksp/patching/budget.hpp"
#include "ksp/patching/patch_node.hpp"

namespace periapse::ksp {

/// The top-level nodes of one type. Most patches name their parts, and an index spares
/// each of those a pass over thousands.
class RootList {
 public:
  PatchNodes nodes;

  /// Ascending positions, among which are all the nodes whose names match one of `patterns`. With
  /// no patterns, all positions.
  std::vector<std::size_t> candidates(std::span<const std::string_view> patterns,
                                      PatchBudget& budget);
  /// Call it when a node has come, gone or been renamed.
  void forget_names() {
    by_name_.clear();
    passes_ = 0;
  }

 private:
  using Entry = std::pair<std::string_view, std::size_t>;  // a name and its position

  /// An index costs about this many passes, so it is made once the names have lasted as many.
  static constexpr std::size_t passes_per_index = 8;

  void make_index(PatchBudget& budget);

  std::vector<Entry> by_name_;  // sorted
  std::size_t passes_ = 0;      // by name, since the names last changed
};

}  // namespace periapse::ksp
