#include "lines/frustum.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {
namespace {

Vec3 right_of(Vec3 forward, Vec3 up) {
  for (const Vec3 candidate : {normalized(up), Vec3{0, 1, 0}}) {
    if (const Vec3 right = cross(forward, candidate); length(right) > 1e-12)
      return normalized(right);
  }
  return normalized(cross(forward, {0, 0, 1}));
}

double focal_length_of(const Camera& camera) {
  const auto half = elementary::sin_cos(camera.vertical_fov / 2);
  return camera.height / 2.0 * half.cos / half.sin;
}

}  // namespace

std::optional<Error> Frustum::check(const Camera& camera) {
  const double distance = length(camera.target - camera.eye);
  if (!(distance > 0 && distance < 1e25) || !is_finite(camera.up)) {
    return Error{"the camera's eye must be away from its target, and within 1e25 m of it"};
  }
  if (!(camera.vertical_fov >= to_radians(1e-3) && camera.vertical_fov <= to_radians(179))) {
    return Error{"the field of view must be from 0.001 to 179 degrees"};
  }
  if (camera.width < 1 || camera.height < 1 || camera.width > 32768 || camera.height > 32768) {
    return Error{"the screen must be from 1 to 32768 pixels each way"};
  }
  if (!(camera.near_plane > 0 && camera.near_plane < infinity))
    return Error{"the near plane must be ahead"};
  return std::nullopt;
}

Frustum::Frustum(const Camera& camera, double margin)
    : eye_(camera.eye),
      forward_(normalized(camera.target - camera.eye)),
      right_(right_of(forward_, camera.up)),
      down_(cross(forward_, right_)),
      focal_length_(focal_length_of(camera)),
      middle_x_(camera.width / 2.0),
      middle_y_(camera.height / 2.0),
      to_x_(right_ * focal_length_ + forward_ * middle_x_),
      to_y_(down_ * focal_length_ + forward_ * middle_y_),
      margin_(margin),
      right_edge_(camera.width + margin),
      bottom_edge_(camera.height + margin),
      near_(camera.near_plane),
      magnification_(length({focal_length_, middle_x_ + margin, middle_y_ + margin})) {
  const double sideways = length({focal_length_, middle_x_ + margin, 0});
  const double upright = length({focal_length_, middle_y_ + margin, 0});
  per_metre_ = {sideways, sideways, upright, upright, 1};
}

bool Frustum::excludes(const ClipPoint& a, const ClipPoint& b, double radius) const {
  const Clearances of_a = clearances(a);
  const Clearances of_b = clearances(b);
  for (std::size_t plane = 0; plane < plane_count; ++plane) {
    if (std::max(of_a[plane], of_b[plane]) < -radius * per_metre_[plane]) return true;
  }
  return false;
}

Vec3 Frustum::ray(double x, double y) const {
  return forward_ + (right_ * (x - middle_x_) + down_ * (y - middle_y_)) / focal_length_;
}

}  // namespace periapse
