// The joints of a craft's tree, each known by its child, and the stages that cut them.
#pragma once

#include <algorithm>

#include "periapse/craft.hpp"

namespace periapse {

inline PartIndex root_of(const Craft& craft) {
  const auto root =
      std::ranges::find_if(craft.parts, [](const Part& part) { return !part.parent; });
  return static_cast<PartIndex>(root - craft.parts.begin());
}

/// The joint that a walk has just crossed.
inline PartIndex joint_of(const Craft& craft, TreeVisit visit) {
  return craft.parts[visit.part].parent == visit.from ? visit.part : visit.from;
}

/// Whether firing `part` lets go of what is on its node of this name.
bool releases(const Part& part, std::string_view node);

/// The stage that will cut the joint between `child` and its parent, or -1.
int cutting_stage(const Craft& craft, PartIndex child);

/// The command part nearest to the root, or the root if there is none.
PartIndex default_control(const Craft& craft);

/// One more than the highest stage of any part.
int stage_count(const Craft& craft);

/// Lights a staged part's engine, arms its parachute, and sheds its fairing's shell. Joints are the
/// caller's business.
void activate(Part& part);

}  // namespace periapse
