// The MODULE nodes of a part in a save or a craft file: their state, and their action groups.
#pragma once

#include "io/config_draft.hpp"
#include "io/config_node.hpp"
#include "periapse/craft.hpp"

namespace periapse::ksp {

void read_saved_modules(const ConfigNode& node, Part& part);
/// The inverse, for the PART that `before` was read from. It touches only what has changed since.
void write_saved_modules(Draft& node, const Part& before, const Part& part);

/// For the MODULE of `node` with that `persistentId`. Its `action` is empty if it means nothing
/// here.
GroupedAction find_saved_action(const ConfigNode& node, const Part& part,
                                std::string_view module_id, std::string_view game_name);

/// Finds the module and the action for one that has only the game's name, as in format 1.
GroupedAction resolve_action(const PartType& type, const GroupedAction& named);

}  // namespace periapse::ksp
