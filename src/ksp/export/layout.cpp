#include "ksp/export/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "vessel/part_tree.hpp"

namespace periapse::ksp {
namespace {

bool is_same_pose(const Pose& a, const Pose& b) {
  constexpr double rounding = 1e-9;  // m and rad
  return length(a.position - b.position) < rounding &&
         length((a.rotation * b.rotation.inverse()).turn()) < rounding;
}

/// The part that a place in the text of part `index` stands for, if it is still there.
std::optional<PartIndex> partner_at(const Layout& layout, PartIndex index, std::string_view place) {
  const double number = parse_number(trim(place)).value_or(-1);
  if (!(number >= 0 && number < Craft::part_limit)) return std::nullopt;
  return layout.find(*layout.originals[index].vessel, static_cast<std::size_t>(number));
}

/// A joint is "node, place", and may go on with a collider. Returns false if it has been parted.
bool renumber_joint(Draft& joint, const Layout& layout, PartIndex index) {
  const std::string text(joint.value());
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) return true;
  const std::size_t end = std::min(text.find(',', comma + 1), text.size());
  const std::string_view place = std::string_view(text).substr(comma + 1, end - comma - 1);
  if (trim(place) == "-1") return true;
  const auto other = partner_at(layout, index, place);
  const bool holds = other && (layout.are_joined(index, *other) ||
                               !layout.originals[index].touches(layout.originals[*other]));
  joint.set_value(holds ? fmt::format("{}, {}{}", text.substr(0, comma), layout.places[*other],
                                      text.substr(end))
                        : text.substr(0, comma) + ", -1");
  return holds;
}

void renumber_symmetry(Draft& node, const Layout& layout, PartIndex index) {
  std::vector<std::string> kept;
  for (const std::string& place : node.texts("sym")) {
    if (const auto other = partner_at(layout, index, place))
      kept.push_back(std::to_string(layout.places[*other]));
  }
  node.set_all("sym", kept);
}

/// A strut or a fuel line names its far end by `cid`, and by 0 once it has been torn.
void rename_link_target(Draft& node, const Layout& layout, PartIndex index) {
  if (!layout.originals[index].part().linked_to) return;
  const auto target = layout.craft.parts[index].linked_to;
  node.ensure_child("PARTDATA")
      .set({"tgt", target ? layout.originals[*target].node().text("cid") : "0"});
}

}  // namespace

Layout::Layout(Craft present, const Original* own, const Originals& all)
    : craft(std::move(present)) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    originals.push_back(all.find(craft.parts[i].id).value_or(OriginalPart{}));
    by_id_.emplace(craft.parts[i].id, i);
    by_uid_.emplace(uid(i), i);
  }
  former_self = find_former_self();
  root = choose_root(own);
  reroot(craft, root);

  const bool is_from_save = own != nullptr && own->launch == nullptr;
  const auto is_unmoved = [](const Part& now, const Part& before) {
    return now.id == before.id && now.parent == before.parent;
  };
  is_as_saved = is_from_save && std::ranges::equal(craft.parts, own->craft->parts, is_unmoved);
  frame = craft.parts[root].pose;
  if (is_as_saved) frame = frame * originals[root].part().pose.inverse();
  put_in_order();
}

std::optional<PartIndex> Layout::find(const Original& vessel, std::size_t place) const {
  if (place >= vessel.parts.size()) return std::nullopt;
  const auto found = by_id_.find(vessel.craft->parts[place].id);
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<PartIndex> Layout::with_uid(std::string_view uid) const {
  const auto found = by_uid_.find(uid);
  return found == by_uid_.end() || uid.empty() ? std::nullopt : std::optional(found->second);
}

/// A record counts if its root is here, and one end of its joint is not.
const Draft* Layout::find_former_self() const {
  std::set<const Original*> sources;
  for (const OriginalPart& original : originals) {
    if (!sources.insert(original.vessel).second) continue;
    for (const DockingRecord& record : original.vessel->dockings) {
      if (with_uid(record.vessel->text("rootUId")) &&
          !(with_uid(record.ends[0]) && with_uid(record.ends[1])))
        return record.vessel;
    }
  }
  return nullptr;
}

/// The game keeps a vessel's root through docking, and gives an undocked one its own again. A
/// piece that breaks off hangs from the part that was nearest to the root.
PartIndex Layout::choose_root(const Original* own) const {
  if (own != nullptr) {
    if (const auto kept = find(*own, root_of(*own->craft))) return *kept;
  }
  if (former_self != nullptr) return with_uid(former_self->text("rootUId")).value_or(0);
  PartIndex top = root_of(craft);
  while (const auto parent = originals[top].part().parent) {
    const auto above = find(*originals[top].vessel, *parent);
    if (!above || !are_joined(top, *above)) break;
    top = *above;
  }
  return top;
}

/// The parts keep their order, but for any that must move ahead of a child.
void Layout::put_in_order() {
  std::vector<bool> is_listed(craft.parts.size());
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const auto first = std::ssize(order);
    for (std::optional<PartIndex> at = i; at && !is_listed[*at];) {
      order.push_back(*at);
      is_listed[*at] = true;
      at = is_as_saved ? std::nullopt : craft.parts[*at].parent;
    }
    std::reverse(order.begin() + first, order.end());
  }
  places.resize(order.size());
  for (PartIndex place = 0; place < order.size(); ++place) places[order[place]] = place;
}

std::vector<std::string> write_relations(Draft& node, const Layout& layout, PartIndex index) {
  const Part& part = layout.craft.parts[index];
  const OriginalPart& original = layout.originals[index];
  const bool is_origin = index == layout.root && !layout.is_as_saved;
  const Pose pose = is_origin ? Pose{} : layout.frame.inverse() * part.pose;
  if (original.vessel->launch != nullptr || !is_same_pose(pose, original.part().pose))
    node.set({{"position", pose.position}, {"rotation", pose.rotation.normalized()}});
  if (layout.is_as_saved) return {};

  node.set({"parent", static_cast<int>(layout.places[part.parent.value_or(index)])});
  renumber_symmetry(node, layout, index);
  rename_link_target(node, layout, index);
  std::vector<std::string> bared;
  for (Draft& entry : node.entries()) {
    const bool is_on_skin = entry.name() == "srfN";
    if ((is_on_skin || entry.name() == "attN") && !renumber_joint(entry, layout, index))
      bared.emplace_back(is_on_skin ? surface_node
                                    : entry.value().substr(0, entry.value().find(',')));
  }
  return bared;
}

}  // namespace periapse::ksp
