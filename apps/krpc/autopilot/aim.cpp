#include "autopilot/aim.hpp"

#include "game/frames.hpp"

namespace periapse::krpc {

Rotation Aim::axes() const {
  Rotation level = axes_at({bearing.pitch, bearing.heading});
  const Vec3 nose = level * Vec3{0, 0, 1};
  // With no roll, the roof is as near to `up` as can be; unless the nose is there already.
  if (const Vec3 side = cross(nose, normalized(up.value_or(Vec3{}))); length(side) > 1e-6) {
    const Vec3 right = normalized(side);
    level = Rotation::from_axes({right, cross(nose, right), nose});
  }
  return level * Rotation::about({0, 0, holds_roll() ? bearing.roll : 0});
}

Aim Aim::turned_to(const Rotation& new_axes) const {
  Aim aim{bearing_of(new_axes), up};
  aim.bearing.roll = 0;
  aim.bearing.roll = (aim.axes().inverse() * new_axes).turn().z;
  return aim;
}

Aim Aim::moved_to(const Rotation& new_axes) const {
  Aim aim = turned_to(new_axes);
  if (!holds_roll()) aim.bearing.roll = free_roll;
  return aim;
}

void Aim::point_along(Vec3 direction) {
  if (direction == Vec3{}) return;
  const Bearing pointed = bearing_of(Rotation::between({0, 0, 1}, direction));
  bearing = {pointed.pitch, pointed.heading, bearing.roll};
}

void Slew::follow(const Rotation& aim, double smoothing_time, double duration) {
  const Vec3 left = (axes.inverse() * aim).turn();
  const bool has_changed = aim.vector != goal.vector || aim.scalar != goal.scalar;
  if (has_changed && smoothing_time > 0) rate = length(left) / smoothing_time;
  goal = aim;
  if (smoothing_time > 0 && rate > 0 && length(left) > rate * duration) {
    axes = (axes * Rotation::about(normalized(left) * (rate * duration))).normalized();
  } else {
    *this = {aim};
  }
}

}  // namespace periapse::krpc
