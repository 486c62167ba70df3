// A camera that orbits its focus.
#pragma once

#include "periapse/world.hpp"
#include "scene/lens.hpp"

namespace periapse::viewer {

class Rig {
 public:
  static constexpr double nearest = 0.5;  // m
  static constexpr double furthest = 1e14;

  struct Stance {
    double heading = 0;    // rad, from north toward east, that it looks along
    double pitch = 0;      // rad, downward
    double distance = 10;  // m
  };

  [[nodiscard]] const Stance& stance() const { return goal_; }
  /// At once.
  void place(const Stance& stance);
  void turn(double heading, double pitch);
  /// These two glide there.
  void zoom_to(double distance);
  /// `old_focus` is from the new one.
  void glide_from(Vec3 old_focus);
  void ease(double elapsed);

  /// `up` is the zenith. The eye keeps above the ground of the observer's body.
  [[nodiscard]] Lens lens(const World& world, const Observer& focus, Vec3 up, Size size) const;

 private:
  Stance goal_;
  double distance_ = goal_.distance;
  Vec3 old_focus_;
  double glide_left_ = 0;  // from 1 to 0
};

}  // namespace periapse::viewer
