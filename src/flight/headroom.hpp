// Spares a vessel that is well above the ground a sample of it in each step.
#pragma once

#include <memory>

#include "celestial/ground/relief.hpp"

namespace periapse {

/// Keeps the ground's ceiling for a region round the vessel. It is a bound, so no result depends on
/// when it was taken, and it need not be saved.
class Headroom {
 public:
  /// Whether the ground within `leeway` m of a body-fixed position is proved lower than `height`.
  bool is_ground_below(const Relief& relief, Vec3 position, double height, double leeway = 0);

 private:
  std::shared_ptr<const GroundModel> ground_;
  Vec3 centre_;        // unit
  double radius_ = 0;  // as a chord of the unit sphere
  double ceiling_ = 0;
};

}  // namespace periapse
