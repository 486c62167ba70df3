// The inner loop of both of kRPC's control laws: a PID controller of the spin about each axis.
#pragma once

#include <array>

#include "autopilot/tuning.hpp"

namespace periapse::krpc {

using Axis = double Vec3::*;
inline constexpr std::array<Axis, 3> control_axes = {&Vec3::x, &Vec3::y, &Vec3::z};

/// A `Vec3` has pitch, yaw and roll.
struct RateLoop {
  Vec3 proportional_gain = {1, 1, 1};
  Vec3 integral_gain = {};
  Vec3 derivative_gain = {};

  Vec3 integral = {};   // as an input
  Vec3 last_spin = {};  // rad/s

  /// Sets an axis's gains for the response that `tuning` asks, given its most acceleration.
  void tune(Axis axis, const Tuning& tuning, Law law, double agility);
  /// The input, from -1 to 1, that brings `spin` toward `wanted` for the next `duration`.
  Vec3 follow(Vec3 wanted, Vec3 spin, double duration);
};

/// To within -1 and 1. Where absurd gains have made NaN, it is 0.
Vec3 saturate(Vec3 input);

}  // namespace periapse::krpc
