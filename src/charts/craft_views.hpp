#pragma once

#include <functional>

#include "charts/canvas.hpp"
#include "periapse/craft.hpp"

namespace periapse {

using PartColouring = std::function<Colour(PartIndex)>;

/// Draws the side and top views of a craft within `area`, to one scale, with their captions.
/// Returns that scale, in pixels to the metre. The parts in `revealed` show through the others.
double draw_craft_views(Canvas& canvas, const Box& area, const Craft& craft,
                        const PartColouring& colour_of, const std::vector<bool>& revealed = {});

void mark_centre_of_mass(Canvas& canvas, Pixel at);

}  // namespace periapse
