#pragma once

#include <algorithm>
#include <iterator>

#include "core/text.hpp"

namespace periapse {

/// `suggest`, among the names of `items`. `name_of` must give a reference or a view.
template <class Range, class NameOf>
std::string suggest_among(std::string_view word, const Range& items, NameOf name_of) {
  std::vector<std::string_view> names(std::size(items));
  std::ranges::transform(items, names.begin(), name_of);
  return suggest(word, names);
}

}  // namespace periapse
