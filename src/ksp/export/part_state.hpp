#pragma once

#include "ksp/export/originals.hpp"

namespace periapse::ksp {

/// The times of the input and of the export, in s.
struct Interval {
  double start = 0;
  double end = 0;
};

/// Writes what has changed in a part itself: its mass, heat, stage, tanks and modules.
void write_part_state(Draft& node, const OriginalPart& original, const Part& part, int stages_left,
                      Interval run);

}  // namespace periapse::ksp
