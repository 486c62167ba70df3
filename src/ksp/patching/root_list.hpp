#pragma once

#include <span>
#include <unordered_map>

#include "ksp/patching/budget.hpp"
#include "ksp/patching/draft.hpp"

namespace periapse::ksp {

/// The top-level nodes of one type. Most patches name their parts outright, and an index spares
/// each of those a pass over thousands.
class RootList {
 public:
  Drafts nodes;

  /// Ascending positions, among which are all the nodes whose names match one of `patterns`. With
  /// no patterns, all positions.
  std::vector<std::size_t> candidates(std::span<const std::string_view> patterns,
                                      PatchBudget& budget);
  /// Call it when a node has come, gone or been renamed.
  void forget_names() {
    by_name_ = {};
    passes_ = 0;
  }

 private:
  std::unordered_multimap<std::string_view, std::size_t> by_name_;
  int passes_ = 0;  // made without an index
};

}  // namespace periapse::ksp
