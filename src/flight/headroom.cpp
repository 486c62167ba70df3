#include "flight/headroom.hpp"

#include <algorithm>

#include "celestial/spin.hpp"
#include "core/vectors.hpp"

namespace periapse {

bool Headroom::is_ground_below(const Body& body, const Relief& relief, Vec3 position, Time time,
                               double height, double leeway) {
  // Its direction has turned by at most twice its travel over its distance, and the ground's by
  // the body's spin. That spares it the trigonometry of the body-fixed frame.
  const double spun = std::abs(angular_velocity(body).z * (time.seconds() - time_.seconds()));
  const double travel = 2 * sum_of_sizes(position - position_) + spun * sum_of_sizes(position_);
  if (ceiling_ < height && travel + leeway < inset_ && ground_ == relief.model()) return true;

  const double distance = length(position);
  const Vec3 up = to_body_fixed(body, time) * position / distance;
  const bool is_below = survey(relief, up, distance, height, leeway);
  position_ = position;
  time_ = time;
  inset_ = (radius_ - length(up - centre_)) * distance - 1;
  return is_below;
}

bool Headroom::survey(const Relief& relief, Vec3 up, double distance, double height,
                      double leeway) {
  constexpr double least_radius = 5;  // m
  const double inner = radius_ * distance - leeway;
  const bool is_inside = ground_ == relief.model() && length(up - centre_) * distance <= inner;
  if (is_inside && ceiling_ < height) return true;
  if (is_inside && inner < 2 * least_radius) return false;
  // A region that is as wide as half the gap to the ground has a ceiling well under the vessel.
  const double gap = height - relief.model()->at(up).height;
  const double wanted = (is_inside ? std::min(gap, inner) : gap) / 2;
  ground_ = relief.model();
  centre_ = up;
  radius_ = (std::max(wanted, least_radius) + leeway) / distance;
  ceiling_ = ground_->ceiling(up, radius_);
  return ceiling_ < height;
}

}  // namespace periapse
