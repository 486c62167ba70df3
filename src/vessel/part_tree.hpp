// Finding the way about a craft's tree.
#pragma once

#include <algorithm>

#include "periapse/craft.hpp"

namespace periapse {

/// A part and its neighbour toward the start of a walk, which is the part itself at the start.
struct TreeVisit {
  PartIndex part;
  PartIndex from;
};

/// Depth first, from `start` or else the root, so that each subtree is consecutive.
std::vector<TreeVisit> walk(const Craft& craft, std::optional<PartIndex> start = {});

/// Makes another part the root. Nothing physical changes.
void reroot(Craft& craft, PartIndex root);

inline PartIndex root_of(const Craft& craft) {
  const auto root =
      std::ranges::find_if(craft.parts, [](const Part& part) { return !part.parent; });
  return static_cast<PartIndex>(root - craft.parts.begin());
}

/// The joint that a walk has just crossed.
inline PartIndex joint_of(const Craft& craft, TreeVisit visit) {
  return craft.parts[visit.part].parent == visit.from ? visit.part : visit.from;
}

}  // namespace periapse
