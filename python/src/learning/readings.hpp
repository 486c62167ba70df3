// What a task can read, by name. docs/learning.md gives the meaning of each.
#pragma once

#include <span>
#include <string_view>

#include "sensors.hpp"

namespace periapse::learning {

struct Reading {
  enum class Kind : std::uint8_t { number, vector, flag };

  std::string_view name;
  Kind kind{};
  /// Writes a value for each vessel in a row, and a vector's other components `stride` further on.
  /// One reading for several vessels in turn lets the processor overlap them.
  void (*read)(std::span<Sensors> vessels, double* row, std::size_t stride) = nullptr;

  [[nodiscard]] std::size_t width() const { return kind == Kind::vector ? 3 : 1; }
};

std::span<const Reading> all_readings();

}  // namespace periapse::learning
