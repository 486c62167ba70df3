#pragma once

#include <functional>

#include "charts/labels.hpp"
#include "periapse/craft.hpp"

namespace periapse {

using PartColouring = std::function<Colour(PartIndex)>;

/// Draws the side and top views of a craft within `area`, to one scale, with their captions.
/// Returns that scale, in pixels to the metre.
double draw_craft_views(Canvas& canvas, const Box& area, const Craft& craft,
                        const PartColouring& colour_of);

}  // namespace periapse
