// The colours of a body's ground. They follow its biomes' conditions, but with each edge widened to
// a gradient: the world's own answer, one biome to a place, would paint flat patches.
#pragma once

#include <memory>
#include <vector>

#include "periapse/system.hpp"
#include "periapse/terrain.hpp"

namespace periapse::viewer {

inline bool has_life(const Body& body) {
  return body.terrain.has_ocean && body.atmosphere.has_oxygen;
}

class Palette {
 public:
  Palette(const Body& body, const GroundModel& ground);

  /// Linear. `up` is in the axes that turn with the body, `height` in m and `slope` in rad.
  [[nodiscard]] Vec3 colour(Vec3 up, double height, double slope) const;

 private:
  struct Coat {
    Biome biome;
    Vec3 colour;
    Vec3 middle;  // unit, of its region
  };

  [[nodiscard]] double height_share(const Biome& biome, double height) const;
  [[nodiscard]] Vec3 mapped_colour(Vec3 up) const;

  std::vector<Coat> coats_;  // the topmost first
  double span_;              // m, from the lowest dry ground to the highest
  std::shared_ptr<const BiomeMap> map_;
  std::vector<Vec3> map_colours_;
};

}  // namespace periapse::viewer
