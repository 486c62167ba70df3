#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>

#include "c/failure.hpp"

namespace periapse::c {

/// An array that the caller passes in.
template <class Item>
std::span<Item> required_span(Item* items, std::size_t count, const char* name) {
  return count == 0 ? std::span<Item>() : std::span(&required(items, name), count);
}

/// A caller's buffer, and the place for the count of all that there is to put in it.
template <class Item>
class Output {
 public:
  Output(Item* items, std::size_t capacity, std::size_t* count)
      : items_(required_span(items, capacity, "the buffer")), count_(&required(count, "count")) {}

  /// Reports `count`, and returns the room for as many as fit.
  [[nodiscard]] std::span<Item> claim(std::size_t count) const {
    *count_ = count;
    return items_.first(std::min(count, items_.size()));
  }

  template <class Range, class Convert = std::identity>
  void write(const Range& range, const Convert& convert = {}) const {
    const std::span<Item> room = claim(std::size(range));
    for (std::size_t i = 0; i < room.size(); ++i) room[i] = convert(range[i]);
  }

 private:
  std::span<Item> items_;
  std::size_t* count_;
};

}  // namespace periapse::c
