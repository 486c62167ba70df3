#include "vessel/part_tree.hpp"

#include <utility>

namespace periapse {

std::vector<TreeVisit> walk(const Craft& craft, std::optional<PartIndex> start) {
  // Children as linked lists, last first, so that the stack gives them back in order.
  constexpr PartIndex none = ~PartIndex{0};
  std::vector<PartIndex> last_child(craft.parts.size(), none);
  std::vector<PartIndex> elder_sibling(craft.parts.size(), none);
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (const auto parent = craft.parts[i].parent)
      elder_sibling[i] = std::exchange(last_child[*parent], i);
  }
  const PartIndex first = start.value_or(root_of(craft));
  std::vector<TreeVisit> visits;
  visits.reserve(craft.parts.size());
  for (std::vector<TreeVisit> stack = {{first, first}}; !stack.empty();) {
    const TreeVisit visit = visits.emplace_back(stack.back());
    stack.pop_back();
    const auto parent = craft.parts[visit.part].parent;
    if (parent && *parent != visit.from) stack.push_back({*parent, visit.part});
    for (PartIndex child = last_child[visit.part]; child != none; child = elder_sibling[child]) {
      if (child != visit.from) stack.push_back({child, visit.part});
    }
  }
  return visits;
}

void reroot(Craft& craft, PartIndex root) {
  // Each joint on the way up is handed to the part above it, with its ends swapped.
  std::optional<PartIndex> below;
  std::string own_end;
  std::string far_end;
  for (std::optional<PartIndex> at = root; at;) {
    Part& part = craft.parts[*at];
    part.node.swap(own_end);
    part.parent_node.swap(far_end);
    own_end.swap(far_end);
    at = std::exchange(part.parent, std::exchange(below, at));
  }
}

std::optional<PartIndex> neighbour_at(const Craft& craft, PartIndex index, std::string_view node) {
  if (const Part& own = craft.parts[index]; own.parent && own.node == node) return own.parent;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& child = craft.parts[i];
    // A child on its skin has no node at this end either.
    if (child.parent == index && child.parent_node == node && child.node != surface_node) return i;
  }
  return std::nullopt;
}

}  // namespace periapse
