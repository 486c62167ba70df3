#include "flight/headroom.hpp"

#include <algorithm>

namespace periapse {

bool Headroom::is_ground_below(const Relief& relief, Vec3 position, double height, double leeway) {
  constexpr double least_radius = 5;  // m
  const double distance = length(position);
  const Vec3 up = position / distance;
  const Vec3 offset = up - centre_;
  const double inner = radius_ - leeway / distance;
  const bool is_inside =
      ground_ == relief.model() && inner >= 0 && dot(offset, offset) <= inner * inner;
  if (is_inside && ceiling_ < height) return true;
  if (is_inside && inner * distance < 2 * least_radius) return false;
  // A region that is as wide as half the gap to the ground has a ceiling well under the vessel.
  const double gap = height - relief.model()->at(up).height;
  const double wanted = (is_inside ? std::min(gap, inner * distance) : gap) / 2;
  ground_ = relief.model();
  centre_ = up;
  radius_ = (std::max(wanted, least_radius) + leeway) / distance;
  ceiling_ = ground_->ceiling(up, radius_);
  return ceiling_ < height;
}

}  // namespace periapse
