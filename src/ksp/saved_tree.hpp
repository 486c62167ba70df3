// What craft files and saves share in joining their parts into a tree.
#pragma once

#include <span>

#include "io/config_node.hpp"
#include "periapse/craft.hpp"

namespace periapse::ksp {

/// A part's own word on what it touches, which may be one-sided or wrong.
struct Contacts {
  std::vector<std::pair<std::string_view, PartIndex>> stack;  // its node, and the part on it
  std::optional<PartIndex> surface;
  bool on_skin = false;            // by its attach mode
  std::string_view collider = {};  // of its host, that it is on; empty if the file does not say
};

/// From a part's `srfN`.
std::string_view collider_in(std::string_view attachment);

/// In a craft file from 1.4 on, a part's label may have vectors after it: "tank_42_0|1|0".
std::string_view label_in(std::string_view text);

/// The label of the far end of a strut or fuel line, in whichever form the file has; or empty.
std::string_view link_target(const ConfigNode& part);

/// Gives `part` and `counterpart` one symmetry group.
void join_symmetry(Craft& craft, PartIndex part, PartIndex counterpart);

/// Checks the tree, and settles the ends of its joints, its control and its stages. `label` names a
/// part in a message.
void finish_craft(Craft& craft, std::span<const ConfigNode* const> nodes,
                  std::span<const Contacts> contacts, std::string_view label);

}  // namespace periapse::ksp
