#include "ksp/patching/root_list.hpp"

#include <algorithm>
#include <numeric>

#include "core/sort_uniquely.hpp"
#include "ksp/patching/selector.hpp"

namespace periapse::ksp {

std::vector<std::size_t> RootList::candidates(std::span<const std::string_view> patterns,
                                              PatchBudget& budget) {
  std::vector<std::size_t> found;
  // An index costs several passes, so it is made only once the names have stayed still for as many.
  constexpr int passes_per_index = 8;
  if (patterns.empty() || std::ranges::any_of(patterns, has_wildcard) ||
      (by_name_.empty() && ++passes_ < passes_per_index)) {
    budget.take_steps(nodes.size());
    found.resize(nodes.size());
    std::iota(found.begin(), found.end(), 0);
    return found;
  }
  if (by_name_.empty()) {
    budget.take_steps(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (const ConfigValue* name = nodes[i]->name()) by_name_.emplace(name->text, i);
    }
  }
  for (const std::string_view name : patterns) {
    budget.take_steps(by_name_.count(name));
    for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry)
      found.push_back(entry->second);
  }
  sort_uniquely(found);
  return found;
}

}  // namespace periapse::ksp
