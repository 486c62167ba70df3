// The solid surface of a body: its height map, with level sites set into it.
#pragma once

#include <memory>
#include <span>

#include "celestial/height_field.hpp"
#include "periapse/system.hpp"

namespace periapse {

struct GroundSample {
  double height = 0;  // m above the radius
  Vec3 normal;        // unit, body-fixed
};

/// A continuous surface. Copies share their data, and none refers to the body.
///
/// A site's skirt slopes at 1 in 10, or as much more as it must to leave other discs alone. Where
/// discs overlap the smaller lies on top, and its skirt stops short of the larger one's centre.
/// Overlapping discs of one size and different heights both shrink until they part.
class Relief {
 public:
  Relief() = default;
  explicit Relief(const Body& body);

  void add(const LevelGround& site) { add(std::span(&site, 1)); }
  void add(std::span<const LevelGround> level);

  /// The ground straight above or below a point.
  [[nodiscard]] GroundSample at(Vec3 body_fixed_position) const;
  /// No height is above this, which is at least 0.
  [[nodiscard]] double highest() const;

 private:
  struct Sites;

  double radius_ = 1;  // m
  HeightField field_;
  std::shared_ptr<const Sites> sites_;  // null if there are none
};

}  // namespace periapse
