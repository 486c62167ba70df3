// A vessel's parts as a save lists them: the root first, and each parent before its children.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ksp/export/originals.hpp"

namespace periapse::ksp {

struct Layout {
  /// `own` is the vessel's original, if it has one. Every part must have one.
  Layout(Craft present, const Original* own, const Originals& all);

  /// The part that was at that place in an original, if this vessel has it.
  [[nodiscard]] std::optional<PartIndex> find(const Original& vessel, std::size_t place) const;
  [[nodiscard]] std::optional<PartIndex> with_uid(std::string_view uid) const;
  [[nodiscard]] std::string_view uid(PartIndex part) const {
    return originals[part].node().text("uid");
  }
  [[nodiscard]] bool are_joined(PartIndex a, PartIndex b) const {
    return craft.parts[a].parent == b || craft.parts[b].parent == a;
  }

  Craft craft;                          // whose root is the save's
  std::vector<OriginalPart> originals;  // by part
  PartIndex root = 0;
  Pose frame;                          // from the save's axes for the vessel to the craft's
  bool is_as_saved = false;            // it has the parts and the tree that the save gave it
  std::vector<PartIndex> order;        // of the parts in the save
  std::vector<PartIndex> places;       // by part, in `order`
  const Draft* former_self = nullptr;  // the DOCKEDVESSEL that it has become again by undocking

 private:
  [[nodiscard]] const Draft* find_former_self() const;
  [[nodiscard]] PartIndex choose_root(const Original* own) const;
  void put_in_order();

  std::map<PartId, PartIndex> by_id_;
  std::map<std::string_view, PartIndex> by_uid_;
};

/// Rewrites a PART's pose, and all in it that refers to other parts by their place. Returns the
/// nodes at which it has lost a neighbour.
std::vector<std::string> write_relations(Draft& node, const Layout& layout, PartIndex index);

}  // namespace periapse::ksp
