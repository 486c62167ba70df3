#include "vessel/rays.hpp"

#include <algorithm>

namespace periapse {

std::optional<PartHit> cast_ray(const Craft& craft, const Ray& ray, double range) {
  std::optional<PartHit> nearest;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const Vec3 offset = part.pose.position - ray.origin;
    const double along = std::clamp(dot(offset, ray.direction), 0.0, range);
    if (length(offset - ray.direction * along) > part.type->reach) continue;
    const Pose back = part.pose.inverse();
    const auto hit = cast_ray(part.type->shapes, {back * ray.origin, back.rotation * ray.direction},
                              part.articulation());
    if (!hit || hit->distance >= range) continue;
    nearest = {i, hit->distance};
    range = hit->distance;
  }
  return nearest;
}

}  // namespace periapse
