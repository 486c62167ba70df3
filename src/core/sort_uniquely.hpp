#pragma once

#include <algorithm>
#include <vector>

namespace periapse {

/// Leaves one of each item, in order.
template <class Item>
void sort_uniquely(std::vector<Item>& items) {
  if (!std::ranges::is_sorted(items)) std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace periapse
