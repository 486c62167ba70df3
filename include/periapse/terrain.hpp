// The ground of a body. Heights are in metres above its radius.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace [[gnu::visibility("default")]] periapse {

/// An equirectangular grid of cell centres: rows from north to south, columns east from 180° W.
struct HeightMap {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> heights;  // row by row
  std::string file = {};       // the absolute path of its image, if it was read from one
};

/// A level disc, which slopes away to the ground around it.
struct LevelGround {
  std::string name;      // craft start at the home world's "pad", and aircraft at its "runway"
  double latitude = 0;   // rad
  double longitude = 0;  // rad
  double altitude = 0;
  double radius = 0;  // m
};

struct Terrain {
  std::shared_ptr<const HeightMap> map = {};  // with none, the ground is the smooth sphere
  bool has_ocean = false;                     // which covers whatever lies below the radius
  std::vector<LevelGround> level = {};
  bool is_solid = true;  // false for a star or a gas giant, which destroys what reaches its radius
  double least_ore = 0.01;  // of the ground; the abundance varies smoothly between these
  double most_ore = 0.15;
};

}  // namespace periapse
