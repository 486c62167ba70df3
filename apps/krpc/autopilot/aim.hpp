// The attitude that kRPC's autopilot is asked for, in its own frame.
#pragma once

#include <limits>
#include <optional>

#include "periapse/rotation.hpp"

namespace periapse::krpc {

/// In radians, in axes whose x is up, y east and z north.
struct Bearing {
  double pitch = 0;
  double heading = 0;
  double roll = 0;  // to the right
};

/// It is kept as angles, so that they read back as they were set, and a heading outlasts a time at
/// the vertical.
struct Aim {
  static constexpr double free_roll = std::numeric_limits<double>::quiet_NaN();

  Bearing bearing = {.roll = free_roll};
  std::optional<Vec3> up = {};  // what roll is measured from, if not the frame's x

  [[nodiscard]] bool holds_roll() const { return !std::isnan(bearing.roll); }
  /// A free roll is taken as none.
  [[nodiscard]] Rotation axes() const;
  /// With the same `up`, and holding the roll of those axes.
  [[nodiscard]] Aim turned_to(const Rotation& new_axes) const;
  /// As `turned_to`, but a roll that is free stays so.
  [[nodiscard]] Aim moved_to(const Rotation& new_axes) const;
  /// Keeps the roll. A script may aim along a velocity that is zero, which changes nothing.
  void point_along(Vec3 direction);
};

/// An aim that follows another at a steady rate, and so arrives a set time after each change.
struct Slew {
  Rotation axes;
  Rotation goal = axes;
  double rate = 0;  // rad/s; 0 once it is there

  void follow(const Rotation& aim, double smoothing_time, double duration);
};

}  // namespace periapse::krpc
