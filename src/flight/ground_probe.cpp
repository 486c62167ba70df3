#include "flight/ground_probe.hpp"

#include <algorithm>
#include <cmath>

namespace periapse {

void GroundProbe::aim(const Body& body, const Relief& relief) {
  relief_ = &relief;
  if (model_ == relief.model() && radius_ == body.radius) return;
  model_ = relief.model();
  radius_ = body.radius;
  std::ranges::fill(tangents_, Kept<Tangent>{});
  ceiling_ = {};
}

/// In units of `spacing`, on a cubic lattice. `point` is first brought to the body's sphere, so
/// that it keeps its node as it sinks.
Vec3 GroundProbe::node_near(Vec3 point, double spacing) const {
  const Vec3 scaled = point * (std::max(radius_ / spacing, 1.0) / length(point));
  return {std::rint(scaled.x), std::rint(scaled.y), std::rint(scaled.z)};
}

const GroundProbe::Tangent& GroundProbe::tangent_under(Vec3 point, std::size_t slot) {
  // Where the ground bends with a radius of 10 m, a plane strays from it by under a millimetre.
  constexpr double spacing = 0.125;  // m
  const Vec3 node = node_near(point, spacing);
  Kept<Tangent>& kept = tangents_[slot];
  if (kept.node != node) {
    const GroundSample ground = relief_->at(node);
    kept = {node,
            {node * ((radius_ + ground.height) / length(node)), ground.normal, ground.height}};
  }
  return kept.value;
}

double GroundProbe::ceiling(Vec3 point, double distance) {
  constexpr double spacing = 1;  // m
  const Vec3 node = node_near(point, spacing);
  const double covered = std::ceil(distance) + spacing;
  if (ceiling_.node != node || ceiling_distance_ != covered) {
    ceiling_ = {node, relief_->ceiling(node, covered)};
    ceiling_distance_ = covered;
  }
  return ceiling_.value;
}

}  // namespace periapse
