#pragma once

#include "orbit/anomaly.hpp"

namespace periapse {

struct Legs {
  bool inbound = false;
  bool outbound = false;
};

/// Which legs of `path` may come within `reach` of the ellipse `track`, whatever the timing. The
/// outbound leg runs from `low` to `high`, and the inbound one is its mirror image.
///
/// Compares bounding boxes in the axes of `track`, where the box of its tube is thinnest.
Legs legs_within_reach(const Conic& path, Anomaly low, Anomaly high, const Conic& track,
                       double reach);

}  // namespace periapse
