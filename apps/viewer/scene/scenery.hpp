// Things that stand on the ground to give it a scale: stones, and round the pad, trees and
// buildings. They are only drawn, and nothing can hit them.
#pragma once

#include "scene/models.hpp"

namespace periapse::viewer {

/// The scene must have its globes.
void add_scenery(Scene& scene, const World& world, const StockMeshes& stock);

}  // namespace periapse::viewer
