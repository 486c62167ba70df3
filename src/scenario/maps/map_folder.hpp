// Which files of a folder are exported maps, and whose.
#pragma once

#include <string>
#include <vector>

#include "core/refusal.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// The paths of one body's files. One that is empty is missing.
struct BodyMaps {
  BodyId body;
  std::string heights = {};  // Kittopia's image
  std::string biomes = {};   // Kittopia's image
  std::string config = {};   // Kittopia's, for both images
  std::string scan = {};     // SCANsat's table, if there is no image of heights
};

/// Searches `folder` and those below it, by names alone. Refuses one with no map in it.
std::vector<BodyMaps> find_maps(const System& system, const std::string& folder,
                                Warnings& warnings);

}  // namespace periapse
