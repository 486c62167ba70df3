// Spares a vessel that is well above the ground a sample of it in each step.
#pragma once

#include <memory>

#include "celestial/ground/relief.hpp"

namespace periapse {

/// Keeps the ground's ceiling for a region round the vessel. It is a bound, so no result depends on
/// when it was taken, and it need not be saved.
class Headroom {
 public:
  /// Whether the ground within `leeway` m of a vessel is proved to be lower than `height`. The
  /// position is in the body's non-rotating axes.
  bool is_ground_below(const Body& body, const Relief& relief, Vec3 position, Time time,
                       double height, double leeway = 0);

 private:
  /// Moves the region if that helps, and returns whether the ground in it is low enough.
  bool survey(const Relief& relief, Vec3 up, double distance, double height, double leeway);

  std::shared_ptr<const GroundModel> ground_;
  Vec3 centre_;        // unit
  double radius_ = 0;  // as a chord of the unit sphere
  double ceiling_ = 0;
  // Where and when the vessel was last placed in the region, and how far inside its edge.
  Vec3 position_;
  Time time_;
  double inset_ = 0;  // m
};

}  // namespace periapse
