// The ground of a body. Heights are in metres above its radius, and directions are unit vectors in
// the axes that turn with it: x through zero longitude, z north. See docs/ground.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "periapse/colour.hpp"
#include "periapse/math.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct Elevation {
  double height = 0;
  Vec3 gradient = {};  // horizontal and uphill, in m per radian of arc
};

/// A continuous surface with one height in each direction. A game supplies its own ground by
/// deriving from it. Threads call it at once, and its answers must never change.
class GroundModel {
 public:
  virtual ~GroundModel() = default;

  [[nodiscard]] virtual Elevation at(Vec3 up) const = 0;
  /// No ground is higher than this in any direction within `distance` of `up`, as a chord of the
  /// unit sphere. It should near the height at `up` as the distance nears 0; the tighter it is, the
  /// faster impacts are found.
  [[nodiscard]] virtual double ceiling(Vec3 up, double distance) const = 0;
  /// All the ground lies between `lowest` and `highest`.
  [[nodiscard]] virtual double lowest() const = 0;
  [[nodiscard]] virtual double highest() const = 0;
};

/// An equirectangular grid: rows from north to south, columns east from 180° W.
struct HeightMap {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> heights;  // row by row
  std::string file = {};       // the absolute path of its image, if it was read from one
  double column_offset = 0.5;  // cells from 180° W to the first column, from 0 to 1
  double row_offset = 0.5;     // cells from the north pole to the first row, from 0 to 1
};

/// A grid like that of a `HeightMap`. Each place has the biome of the nearest sample.
struct BiomeMap {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<std::uint8_t> biomes;  // row by row; indices into `Terrain::biomes`
  std::string file = {};
  double column_offset = 0.5;
  double row_offset = 0.5;
};

/// A named kind of ground. With no `BiomeMap`, a place has the first biome whose conditions it
/// meets, or else the last. The edges that latitudes and radii make are ragged.
struct Biome {
  std::string name;
  Colour colour = {};  // for maps
  double lowest = -infinity;
  double highest = infinity;
  double south = -pi / 2;  // rad of latitude
  double north = pi / 2;
  double least_slope = 0;  // rad
  bool is_crater = false;  // only in the larger craters of a `Landscape`
  double latitude = 0;     // rad, of the middle of its region
  double longitude = 0;
  double radius = infinity;  // rad of arc, of that region
};

/// A level disc, which slopes away to the ground around it.
struct LevelGround {
  std::string name;      // craft start at the home world's "pad", and aircraft at its "runway"
  double latitude = 0;   // rad
  double longitude = 0;  // rad
  double altitude = 0;
  double radius = 0;  // m
};

/// A place at which a `Landscape` has a given height. It is raised or lowered out to `radius`.
struct Landmark {
  double latitude = 0;   // rad
  double longitude = 0;  // rad
  double height = 0;
  double radius = 0;  // m
};

/// The recipe of a seeded, procedural ground: octaves of noise, craters and landmarks are summed,
/// and the sum is mapped through `heights`.
struct Landscape {
  struct Wave {
    double length = 0;     // m
    double amplitude = 0;  // m
  };
  /// Layers of craters, each of half the radius of the one before.
  struct Craters {
    double largest = 0;  // m of radius; 0 for no craters
    double smallest = 0;
    double depth = 0;    // of the deepest, in radii
    double density = 0;  // from 0 to 1
  };

  std::uint32_t seed = 0;
  /// In m, of the body that it was drawn for. It is stretched over a larger one, and shrunk whole
  /// for a smaller.
  double radius = 0;
  /// Ascending: what evenly spaced sums become. The middle one is that of a sum of 0, and the sums
  /// span as much as the heights do. No ground is outside them.
  std::vector<double> heights;
  /// From the longest to the shortest. The octaves between them follow a power law.
  std::vector<Wave> waves;
  double province = 0;  // m across the rough and the calm regions; shorter waves vary by region
  double contrast = 0;  // the roughest that a region could be is 1 + this times the calmest
  double ridges = 0;    // from 0 for round hills to 1 for sharp crests
  Craters craters = {};
  std::vector<Landmark> landmarks = {};
  std::vector<LevelGround> level = {};  // sites that come and go with the landscape
};

/// The ground is that of `model`, or else `map`, or else `landscape`, or else the smooth sphere.
struct Terrain {
  std::shared_ptr<const HeightMap> map = {};
  bool has_ocean = false;  // which covers whatever lies below the radius
  std::vector<LevelGround> level = {};
  bool is_solid = true;  // false for a star or a gas giant, which destroys what reaches its radius
  double least_ore = 0.01;  // of the ground; the abundance varies smoothly between these
  double most_ore = 0.15;
  std::shared_ptr<const Landscape> landscape = {};
  std::shared_ptr<const GroundModel> model = {};
  std::vector<Biome> biomes = {};
  std::shared_ptr<const BiomeMap> biome_map = {};
  double sea_density = 1000;  // kg/m3
};

/// What the ground is at one place, under any sea.
struct GroundPoint {
  double height = 0;
  double slope = 0;  // rad
  Vec3 normal;
  const Biome* biome = nullptr;  // null if the body has none; it lives as long as the system
};

}  // namespace periapse
