// What the pilot sees of the ground around the vessel.
#pragma once

#include <memory>
#include <vector>

#include "pilot/cockpit.hpp"

namespace periapse {

/// Positions are from the body's centre, in its non-rotating axes, with the ground as it lies now.
class Lookout {
 public:
  explicit Lookout(const Cockpit& cockpit);

  /// In m above the radius, of the ground or the sea under a position.
  [[nodiscard]] double surface_under(Vec3 position) const;

  [[nodiscard]] Vec3 normal_under(Vec3 position) const;

  /// In m/s2: the least steady upward thrust that clears the surface for `duration`, while the
  /// vessel gains speed along the ground at `level_acceleration`. Negative if it needs none.
  [[nodiscard]] double lift_to_clear(Vec3 level_acceleration, double duration) const;

  /// As a tangent: the steepest ground within a landing's error of a position. A sea counts
  /// as a cliff, and so does what is nearer to a vessel that `note_vessels` has seen.
  [[nodiscard]] double steepness(Vec3 position) const;
  /// `stop` is where this vessel would come to a hover.
  void note_vessels(Vec3 stop);

  /// An ellipse of level offsets from a position, which lies in it.
  struct Reach {
    Vec3 centre;
    Vec3 along;  // its half axes
    Vec3 across;
  };
  /// The most level place in reach of `position`. One that is further must be better to be chosen.
  [[nodiscard]] Vec3 find_level_ground(Vec3 position, const Reach& reach) const;

  [[nodiscard]] Vec3 to_fixed(Vec3 position) const { return to_fixed_ * position; }
  [[nodiscard]] Vec3 from_fixed(Vec3 position) const { return to_fixed_.inverse() * position; }

 private:
  struct Fence {
    Vec3 normal;
    double distance = 0;  // m, of its plane from the body's centre
  };

  [[nodiscard]] double grade_at(Vec3 position) const;

  const Cockpit& cockpit_;
  std::shared_ptr<const GroundModel> ground_;
  Rotation to_fixed_;
  std::vector<Fence> fences_;
};

}  // namespace periapse
