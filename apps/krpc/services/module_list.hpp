// A part's modules as the game lists them, and which of ours stands behind each.
#pragma once

#include "periapse/craft.hpp"

namespace periapse::krpc {

/// The game has most of its kinds with and without effects.
inline std::string_view plain_name(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with("FX") ? 2 : 0));
}

/// Those of its config, and those that the game and kRPC add to every part. For a part of ours,
/// the game's names for the modules that it has.
std::vector<std::string_view> module_names(const PartType& type);
MenuLabels labels_of(const PartType& type, std::uint32_t index);

/// Our module behind one of the game's, whose menu is of this kind; and the other way round,
/// which is past the end if the game lists none for it.
std::optional<ModuleIndex> place_of(const PartType& type, std::uint32_t index,
                                    std::string_view kind);
std::uint32_t menu_index_of(const PartType& type, ModuleIndex place);

}  // namespace periapse::krpc
