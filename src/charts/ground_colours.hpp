// The colour of a body's ground from above, before any light falls on it.
#pragma once

#include "charts/canvas.hpp"
#include "periapse/world.hpp"

namespace periapse {

/// Land has the colour of its biome, lighter with height. A sea darkens with depth.
class GroundColours {
 public:
  GroundColours(const Body& body, const GroundModel& ground);

  [[nodiscard]] bool is_sea(const GroundPoint& point) const {
    return has_ocean_ && point.height < 0;
  }
  [[nodiscard]] Vec3 land(const GroundPoint& point) const;
  /// Of the water, or of the ice that a pale biome stands for.
  [[nodiscard]] Vec3 sea(const GroundPoint& point) const;
  [[nodiscard]] Colour water(double depth) const;
  /// Of land that has no biome.
  [[nodiscard]] Colour plain() const { return plain_; }

 private:
  bool has_ocean_;
  Colour plain_;
  Colour sea_;
  double lowest_;   // m, of the land
  double highest_;  // m
  double deepest_;  // m
};

}  // namespace periapse
