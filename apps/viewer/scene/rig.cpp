#include "scene/rig.hpp"

#include <algorithm>

#include "scene/ground.hpp"

namespace periapse::viewer {
namespace {

constexpr double steepest = to_radians(89.5);
constexpr double zoom_time = 0.09;  // s
constexpr double glide_time = 0.5;
constexpr double least_eye_height = 0.6;  // m

}  // namespace

void Rig::place(const Stance& stance) {
  goal_ = {};
  turn(stance.heading, stance.pitch);
  zoom_to(stance.distance);
  distance_ = goal_.distance;
  glide_left_ = 0;
}

void Rig::turn(double heading, double pitch) {
  goal_.heading = std::remainder(goal_.heading + heading, 2 * pi);
  goal_.pitch = std::clamp(goal_.pitch + pitch, -steepest, steepest);
}

void Rig::zoom_to(double distance) { goal_.distance = std::clamp(distance, nearest, furthest); }

void Rig::glide_from(Vec3 old_focus) {
  old_focus_ = old_focus;
  glide_left_ = 1;
}

void Rig::ease(double elapsed) {
  // In the logarithm, so that a zoom feels the same at every scale.
  distance_ *= std::pow(goal_.distance / distance_, 1 - std::exp(-elapsed / zoom_time));
  glide_left_ = std::max(0.0, glide_left_ - elapsed / glide_time);
}

Lens Rig::lens(const World& world, const Observer& focus, Vec3 up, Size size) const {
  const Vec3 east = any_perpendicular(up);
  const Vec3 level = cross(up, east) * std::cos(goal_.heading) + east * std::sin(goal_.heading);
  const Vec3 forward = level * std::cos(goal_.pitch) - up * std::sin(goal_.pitch);
  const Vec3 target = old_focus_ * (glide_left_ * glide_left_ * (3 - 2 * glide_left_));
  Vec3 eye = target - forward * distance_;

  const Body& body = world.system()[focus.body];
  const Vec3 from_centre = focus.position + eye;
  const double own_height =
      length(from_centre) - body.radius - surface_height(world, body, from_centre);
  const double height = std::max(own_height, least_eye_height);
  eye += normalized(from_centre) * (height - own_height);
  return Lens({.eye = eye,
               .target = target,
               .up = up,
               .vertical_fov = to_radians(45),
               .width = size.width,
               .height = size.height,
               .near_plane = std::clamp(std::min(distance_ / 50, height / 4), 0.01, 1.0)});
}

}  // namespace periapse::viewer
