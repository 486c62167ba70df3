// A picture of one vessel where it is, as for a frame of a video. Link Periapse::charts for it.
#pragma once

#include <optional>

#include "periapse/charts.hpp"
#include "periapse/maps.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct SceneOptions {
  static constexpr int least_size = 16;    // px
  static constexpr int size_limit = 4096;  // px

  VesselId vessel = {};
  VesselId target = {};                  // another vessel to keep in view
  std::optional<Coordinates> site = {};  // a place on the vessel's body to keep in view
  int width = 600;
  int height = 400;
};

/// A side view, to scale, with the local vertical up. It frames the vessel and its target, or else
/// the vessel and the ground below it. A docked vessel is shown as the one that has its parts.
Result<Picture> draw_scene(const World& world, const SceneOptions& options);

}  // namespace periapse
