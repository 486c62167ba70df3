#include "flight/footing.hpp"

#include "core/elementary.hpp"
#include "flight/footprint.hpp"

namespace periapse {
namespace {

constexpr double settling_angle = to_radians(4);
constexpr double slipping_angle = to_radians(33);

}  // namespace

/// Of the planes that touch the hull from below, that face cuts the plumb line highest. The depth
/// of the cut is convex in the plane's tilt, so a compass search finds it.
Vec3 stable_footing(const Craft& craft, Vec3 up, Vec3 recorded) {
  constexpr int headings = 24;
  const Footprint footprint(craft);
  const Vec3 centre = mass_properties(craft).centre;
  const auto depth_under = [&](Vec3 normal) {
    return footprint.extent(centre, -normal) / dot(normal, up);
  };
  const Vec3 east = any_perpendicular(up);
  const Vec3 north = cross(up, east);
  const double least_cosine = elementary::sin_cos(slipping_angle).cos;

  Vec3 best = dot(recorded, up) > least_cosine ? recorded : up;
  double least = depth_under(best);
  for (int round = 0; round < 16; ++round) {
    const Vec3 from = best;
    const double step = 0.3 / (1 << (round / 2));
    for (int heading = 0; heading < headings; ++heading) {
      const auto [sin, cos] = elementary::sin_cos(2 * pi * (heading + round / 2.0) / headings);
      const Vec3 normal = normalized(from + (east * cos + north * sin) * step);
      const double depth = dot(normal, up) > least_cosine ? depth_under(normal) : infinity;
      if (depth >= least) continue;
      least = depth;
      best = normal;
    }
  }
  const bool slips = elementary::angle_between(best, up) > slipping_angle - to_radians(1);
  const bool settles =
      recorded != Vec3{} && elementary::angle_between(best, recorded) < settling_angle;
  return slips || settles ? recorded : best;
}

}  // namespace periapse
