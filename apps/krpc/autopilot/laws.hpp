// kRPC's two control laws, as its manual gives them. Each is a cascade: the error of attitude sets
// a spin, which the rate loop follows. Vectors are in the vessel's axes: pitch, yaw and roll.
#pragma once

#include <optional>

#include "autopilot/rate_loop.hpp"
#include "periapse/rotation.hpp"

namespace periapse::krpc {

/// How a vessel stands to its aim, in the autopilot's frame.
struct Sensed {
  Rotation offset;  // the aim, in the vessel's axes
  bool holds_roll = false;
  double slew_rate = 0;  // rad/s at which smoothing is moving the aim
  Vec3 spin = {};        // rad/s
  Vec3 agility = {};     // rad/s2 for a full input
  Vec3 inertia = {};     // kg m2
  bool is_on_pad = false;
  double duration = 0;  // s since the law last ran
};

/// What a law keeps from one run to the next.
struct LawMemory {
  RateLoop loop;
  Vec3 wanted_spin = {};  // rad/s

  // Of `Law::great_circle`.
  double age = 0;         // s since it began to steer
  double roll = 0;        // rad that the vessel has rolled since then
  Vec3 torque = {};       // N m: the most lately, for which the gains are set
  Vec3 feedforward = {};  // as an input
  std::optional<Vec3> flip_axis = {};

  /// Keeps only the gains.
  void restart() { *this = {{loop.proportional_gain, loop.integral_gain, loop.derivative_gain}}; }
};

/// In s between runs of `steer_by_axis`. The other law runs in every tick.
inline constexpr double axis_law_period = 0.1;

// Each returns an input, from -1 to 1.
Vec3 steer_by_axis(const Sensed& sensed, const Tuning& tuning, LawMemory& memory);
Vec3 steer_great_circle(const Sensed& sensed, const Tuning& tuning, LawMemory& memory);

/// An offset in radians: the least turn that brings the nose there, and the roll that is then left.
/// That roll is about the aim, so it counts only as far as the nose lies along the aim.
inline Vec3 swing_and_twist(const Rotation& offset) {
  constexpr Vec3 nose{0, 0, 1};
  const Vec3 aim = offset * nose;
  const Rotation swing = Rotation::between(nose, aim);
  const Vec3 turn = swing.turn();
  return {turn.x, turn.y, (swing.inverse() * offset).turn().z * aim.z};
}

/// The part of pitch and yaw.
constexpr Vec3 lateral(Vec3 vector) { return {vector.x, vector.y, 0}; }

}  // namespace periapse::krpc
