// What a player does to a part in the editor that changes its shapes or its cubes, and so needs a
// type of its own.
#pragma once

#include <array>
#include <compare>

#include "io/config_node.hpp"
#include "periapse/parts.hpp"

namespace periapse::ksp {

struct Tailoring {
  double scale = 1;
  bool drops_shroud = false;
  /// In m, in the part's frame: the plumb line from a clamp's origin to the ground. Zero for none.
  std::array<double, 3> plumb = {};

  auto operator<=>(const Tailoring&) const = default;
};

/// From a PART of a craft file or of a save.
Tailoring read_tailoring(const ConfigNode& part, const PartType& type);

PartType tailored_type(PartType type, const Tailoring& tailoring);

}  // namespace periapse::ksp
