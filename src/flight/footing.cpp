#include "flight/footing.hpp"

#include "core/elementary.hpp"
#include "flight/footprint.hpp"

namespace periapse {
namespace {

constexpr double settling_angle = to_radians(4);
constexpr double slipping_angle = to_radians(33);

/// The normal of the face of the convex hull that lies under `centre`, up to the slipping angle.
/// Of the planes that touch the hull from below, that one cuts the plumb line highest. The depth of
/// the cut is convex in the plane's tilt, so a compass search finds it.
Vec3 face_under(const Footprint& footprint, Vec3 centre, Vec3 up, Vec3 guess) {
  constexpr int headings = 24;
  const double least_cosine = elementary::sin_cos(slipping_angle).cos;
  const auto depth_under = [&](Vec3 normal) {
    const double cosine = dot(normal, up);
    return cosine > least_cosine ? footprint.extent(centre, -normal) / cosine : infinity;
  };
  const Vec3 east = any_perpendicular(up);
  const Vec3 north = cross(up, east);
  Vec3 best = dot(guess, up) > least_cosine ? guess : up;
  double least = depth_under(best);
  for (int round = 0; round < 16; ++round) {
    const Vec3 from = best;
    const double step = 0.3 / (1 << (round / 2));
    for (int heading = 0; heading < headings; ++heading) {
      const auto [sin, cos] = elementary::sin_cos(2 * pi * (heading + round / 2.0) / headings);
      const Vec3 normal = normalized(from + (east * cos + north * sin) * step);
      if (const double depth = depth_under(normal); depth < least) {
        least = depth;
        best = normal;
      }
    }
  }
  return best;
}

bool is_near(Vec3 a, Vec3 b) { return elementary::angle_between(a, b) < settling_angle; }

}  // namespace

Vec3 stable_footing(const Craft& craft, Vec3 up, Vec3 recorded) {
  const Footprint footprint(craft);
  const Vec3 centre = mass_properties(craft).centre;
  const Vec3 face = face_under(footprint, centre, up, recorded);
  if (elementary::angle_between(face, up) > slipping_angle - to_radians(1)) return recorded;
  const Vec3 normal = is_near(face, recorded) ? recorded : face;
  // Its springs will let it lean further downhill. If that would tip it, the slope is eased.
  const Vec3 lean = normalized(normal - up) * to_radians(5);
  if (is_near(face_under(footprint, centre, normalized(up - lean), face), face)) return normal;
  return length(normal - up) > length(lean) ? normalized(normal - lean) : up;
}

}  // namespace periapse
