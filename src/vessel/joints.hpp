// The joints of a craft's tree, each known by its child, and the stages that cut them.
#pragma once

#include "vessel/part_tree.hpp"

namespace periapse {

/// Whether firing `part` lets go of what is on its node of this name.
bool releases(const Part& part, std::string_view node);

/// The stage that will cut the joint between `child` and its parent, or -1.
int cutting_stage(const Craft& craft, PartIndex child);

/// The command part nearest to the root, or the root if there is none.
PartIndex default_control(const Craft& craft);

/// One more than the highest stage of any part.
int stage_count(const Craft& craft);

/// Whether its stage lets go of anything, as well as doing what `activate` does.
bool is_staged_to_release(const Part& part);

/// Performs the staged action of each of its staged modules. Joints are the caller's business.
void activate(Part& part);

}  // namespace periapse
