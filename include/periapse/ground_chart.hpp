// A picture of a body's ground. Link Periapse::charts for it.
#pragma once

#include <span>

#include "periapse/charts.hpp"
#include "periapse/maps.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// A shaded map of the whole body, with its biomes, the depth of its sea, its sites and `marks`.
Picture draw_ground(const World& world, BodyId body, std::span<const Coordinates> marks = {},
                    Executor* executor = nullptr);

}  // namespace periapse
