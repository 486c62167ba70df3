// What a list of fields may hold beside plain values. Such a list is `describe(field, it)`, which
// calls `field(key, it.member)` for each member, and serves every reader and writer.
#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace periapse {

/// Radians in memory, and degrees in a file that people write.
template <class Value>
struct Degrees {
  Value& radians;
};

template <class Value>
Degrees<Value> degrees(Value& radians) {
  return {radians};
}

/// The names of an enum's values or a variant's alternatives, in order, as `words_for` gives them.
template <std::size_t count>
using Words = std::array<std::string_view, count>;

/// Values of which each starts as a copy of `blank`. They are a list in a file, or if `is_single`,
/// one value or none.
template <class Value>
struct Repeated {
  Value blank;
  bool is_single = false;
  std::vector<Value> values = {};
};

}  // namespace periapse
