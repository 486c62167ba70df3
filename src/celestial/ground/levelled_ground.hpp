// Level sites, set into some other ground.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "periapse/terrain.hpp"

namespace periapse {

/// A site's skirt slopes at 1 in 10, or as much more as it must to leave other discs alone. Where
/// discs overlap the smaller lies on top, and its skirt stops short of the larger one's centre.
/// Overlapping discs of one size and different heights both shrink until they part.
class LevelledGround final : public GroundModel {
 public:
  /// `radius` is the body's, in m.
  LevelledGround(std::shared_ptr<const GroundModel> under, double radius);

  void add(std::span<const LevelGround> level);

  [[nodiscard]] Elevation at(Vec3 up) const override;
  [[nodiscard]] double ceiling(Vec3 up, double distance) const override;
  [[nodiscard]] double lowest() const override { return lowest_; }
  [[nodiscard]] double highest() const override { return highest_; }

  /// The chord of the unit sphere to the nearest disc that `up` lies outside; infinite for none.
  [[nodiscard]] double room_at(Vec3 up) const;

 private:
  /// Distances are chords of the unit sphere, which take no trigonometry.
  struct Site {
    Vec3 centre;
    double altitude = 0;
    double size = 0;   // the radius that was asked for, which sets the order
    double rim = 0;    // the radius that is level
    double grade = 0;  // of the skirt, in m per unit of distance
  };

  /// The sphere is cut into slices across x, so that a sample visits only the sites that are near.
  static constexpr std::size_t slice_count = 256;
  static std::size_t slice_of(double x);

  static void make_room(Site& upper, Site& lower);
  void insert(Site site);
  void index();
  /// In m: how far the ground may be from a site's altitude, so far beyond its rim.
  [[nodiscard]] double allowance(const Site& site, double beyond) const;
  [[nodiscard]] Elevation confine(const Elevation& ground, Vec3 up, const Site& site) const;

  std::shared_ptr<const GroundModel> under_;
  double radius_ = 1;
  double flare_ = 0;         // m of allowance per unit of distance squared
  std::vector<Site> sites_;  // largest first
  std::array<std::vector<std::uint32_t>, slice_count> slices_;
  double lowest_ = 0;
  double highest_ = 0;
};

}  // namespace periapse
