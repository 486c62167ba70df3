#include "ksp/patching/root_list.hpp"

#include <algorithm>
#include <numeric>

#include "core/sort_uniquely.hpp"
#include "ksp/patching/selector.hpp"

namespace periapse::ksp {

void RootList::make_index(PatchBudget& budget) {
  budget.take_steps(passes_per_index * nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (const ConfigValue* name = nodes[i]->name()) by_name_.emplace_back(name->text, i);
  }
  std::ranges::sort(by_name_);
}

std::vector<std::size_t> RootList::candidates(std::span<const std::string_view> patterns,
                                              PatchBudget& budget) {
  const auto has_start = [](std::string_view pattern) {
    return !has_wildcard(pattern.substr(0, 1));
  };
  const bool can_look_up = !patterns.empty() && std::ranges::all_of(patterns, has_start);
  if (can_look_up && ++passes_ == passes_per_index) make_index(budget);
  std::vector<std::size_t> found;
  if (!can_look_up || passes_ < passes_per_index) {
    budget.take_steps(nodes.size());
    found.resize(nodes.size());
    std::iota(found.begin(), found.end(), 0);
    return found;
  }
  for (const std::string_view pattern : patterns) {
    const std::string_view start = pattern.substr(0, pattern.find_first_of("*?"));
    for (auto entry = std::ranges::lower_bound(by_name_, start, {}, &Entry::first);
         entry != by_name_.end() && entry->first.starts_with(start); ++entry) {
      if (matches_wildcards(entry->first, pattern, budget)) found.push_back(entry->second);
    }
  }
  sort_uniquely(found);
  return found;
}

}  // namespace periapse::ksp
