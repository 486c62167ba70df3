// Uneven ground, drawn smoothly to the heights and slopes that vessels stand on.
#pragma once

#include <memory>
#include <vector>

#include "celestial/ground/elevation.hpp"

namespace periapse {

/// Each pull has its own idea of the ground. Under the vessel that is a plane. Around it, it is the
/// old ground, squeezed toward the highest or the lowest that there is, by less and less out to ten
/// times the change of height. So hills and craters stay, and no new peak passes the old ones.
/// The ideas are averaged with weights that have no limit at each pull (Shepard's interpolation),
/// so no pull moves the ground under another.
class PulledGround final : public GroundModel {
 public:
  /// `radius` is the body's, in m.
  PulledGround(std::shared_ptr<const GroundModel> under, double radius, bool has_ocean);

  /// The ground at `up` becomes `wanted`, and a plane for `reach` m around. Nothing further than
  /// `room`, a chord of the unit sphere, is squeezed.
  void add(Vec3 up, const Elevation& wanted, double reach, double room);

  [[nodiscard]] Elevation at(Vec3 up) const override;
  [[nodiscard]] double ceiling(Vec3 up, double distance) const override;
  [[nodiscard]] double lowest() const override { return lowest_; }
  [[nodiscard]] double highest() const override { return highest_; }

 private:
  /// Distances are chords of the unit sphere.
  struct Pull {
    Vec3 centre;
    Elevation plane;
    double rim = 0;      // of the plane
    double apron = 0;    // beyond the rim, over which the plane fades
    double radius = 0;   // of the squeeze
    double limit = 0;    // m; the height toward which it squeezes
    double squeeze = 0;  // the share of the way to that, in the middle
    double priority =
        0;  // adds to its weight nearby, so that a flag does not move a lander's ground

    [[nodiscard]] Elevation idea_at(Vec3 offset, const Elevation& ground) const;
    [[nodiscard]] double ceiling(Vec3 offset, double distance, double ground) const;
  };

  /// Of the squared distance. It falls as that grows.
  [[nodiscard]] Elevation weight(const Pull& pull, const Elevation& square) const;

  std::shared_ptr<const GroundModel> under_;
  double metre_ = 1;  // as a chord of the unit sphere
  double widest_ = 0;
  bool has_ocean_ = false;
  std::vector<Pull> pulls_;
  double lowest_ = 0;
  double highest_ = 0;
};

}  // namespace periapse
