// The names of a part's modules in the game, and the words on their buttons.
#pragma once

#include "io/config_node.hpp"
#include "periapse/parts.hpp"

namespace periapse::ksp {

void read_game_menus(const ConfigNode& part, PartType& type);

/// An install with no dictionary leaves tags, and `stock` then has the words. It may be null.
void translate_labels(PartType& type, const Catalogue& catalogue, const PartType* stock);

}  // namespace periapse::ksp
