#pragma once

#include <algorithm>
#include <functional>

#include "ksp/patching/edits.hpp"
#include "ksp/patching/paths.hpp"

namespace periapse::ksp {

/// Applies one line to the last node of `lineage`. A line that fails is warned of, and skipped.
void apply_value_edit(const ValueEdit& edit, const Lineage& lineage, PatchWorkspace& workspace);

/// Inserts `item` as number `position` of those that pass `is_alike`. Unless it comes last, they
/// all move to the end of the list, as they do in ModuleManager.
template <class Item, class Test>
void insert_among(std::vector<Item>& items, Item item, std::size_t position, const Test& is_alike) {
  if (position >= static_cast<std::size_t>(std::ranges::count_if(items, is_alike)))
    return items.push_back(std::move(item));
  const auto alike = std::stable_partition(items.begin(), items.end(), std::not_fn(is_alike));
  items.insert(alike + static_cast<std::ptrdiff_t>(position), std::move(item));
}

}  // namespace periapse::ksp
