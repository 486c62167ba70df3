// Two ways to divide up a craft's drag, in plain words. Each adds up to the whole.
#pragma once

#include <string>
#include <vector>

#include "periapse/aerodynamics.hpp"

namespace periapse::cli {

struct DragShare {
  std::string text;
  std::size_t count = 0;  // of the parts that it stands for
  double drag = 0;        // N, of them all
};

/// A symmetric set is one share, as are lone parts of one type that drag alike.
std::vector<DragShare> drag_by_part(const Craft& craft, const DragReport& report);

/// By bare face, open joint, flank, wing and canopy. Those that read the same are one share.
std::vector<DragShare> drag_by_cause(const Craft& craft, const DragReport& report);

}  // namespace periapse::cli
