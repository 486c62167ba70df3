// What a save records of the joints that have been made and parted.
#pragma once

#include <set>
#include <span>
#include <string>

#include "ksp/export/layout.hpp"

namespace periapse::ksp {

using Uids = std::set<std::string_view>;

/// Marks a part's decoupler and shroud as gone, by the nodes at which it has lost a neighbour.
void write_partings(Draft& node, const Part& part, std::span<const std::string> bared);

/// Frees the ports and claws that have let go, and records each new docking on both its sides.
/// `parts` are the PARTs by index, `vessel` is the VESSEL, and `survivors` are in any vessel.
void write_dockings(std::span<Draft> parts, const Draft& vessel, const Layout& layout,
                    const Originals& all, const Uids& survivors);

}  // namespace periapse::ksp
