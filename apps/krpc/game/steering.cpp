#include "game/steering.hpp"

#include "game/frames.hpp"
#include "game/game.hpp"

namespace periapse::krpc {
namespace {

/// The axes of a vessel with that nose and no roll: its roof is as near to `up` as can be.
Rotation level_along(Vec3 nose, Vec3 up) {
  const Vec3 right = normalized(cross(nose, up), any_perpendicular(nose));
  return Rotation::from_axes({right, cross(nose, right), nose});
}

std::optional<Steering> wish_of(Game& game, const Autopilot& autopilot) {
  if (!autopilot.engaged_by) return std::nullopt;
  try {
    const Rotation aim = ReferenceFrame(game, autopilot.frame, {}).axes * aim_of(autopilot);
    return Steering{Hold::direction, aim * Vec3{0, 0, 1},
                    std::isnan(autopilot.aim.roll) ? Vec3{} : aim * Vec3{0, -1, 0}};
  } catch (const Refusal&) {
    return Steering{Hold::attitude};  // what it aimed by is gone
  }
}

}  // namespace

Rotation aim_of(const Autopilot& autopilot) {
  const auto [pitch, heading, roll] = autopilot.aim;
  Rotation level = axes_at({pitch, heading});
  if (autopilot.up) level = level_along(level * Vec3{0, 0, 1}, *autopilot.up);
  return level * Rotation::about({0, 0, std::isnan(roll) ? 0 : roll});
}

void aim_at(Autopilot& autopilot, const Rotation& axes) {
  autopilot.aim = bearing_of(axes);
  autopilot.aim.roll = 0;
  autopilot.aim.roll = (aim_of(autopilot).inverse() * axes).turn().z;
}

bool steer_vessels(Game& game, bool is_on_rails) {
  for (const auto& [id, own] : game.state.vessels) {
    game.session.follow_height(id);
    game.session.set_autopilot(id, wish_of(game, own.autopilot));
  }
  const bool is_steering = game.session.steer(is_on_rails);
  game.readings.invalidate(false);
  return is_steering;
}

}  // namespace periapse::krpc
