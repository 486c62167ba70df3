#include "ksp/saved_tree.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "vessel/joints.hpp"

namespace periapse::ksp {
namespace {

/// The stack node of `part` that is nearest to `other`, for a joint that only one side recorded.
std::string nearest_node(const Part& part, Vec3 other) {
  const auto distance = [&](const AttachNode& node) {
    return node.name == surface_node ? infinity : length(part.pose * node.position - other);
  };
  const auto nearest = std::ranges::min_element(part.type->nodes, {}, distance);
  return nearest == part.type->nodes.end() || nearest->name == surface_node ? "" : nearest->name;
}

/// Of a part on the skin of a servo. Where the file names no collider, its place tells.
bool sits_on_head(const Part& part, const Part& parent, std::string_view collider) {
  const auto& servo = parent.type->figures<Servo>();
  const AttachNode* top = parent.type->node("top");
  const AttachNode* bottom = parent.type->node("bottom");
  if (!parent.type->has<Servo>() || top == nullptr || bottom == nullptr) return false;
  if (!collider.empty()) return std::ranges::count(servo.head_colliders, collider) > 0;
  const Vec3 place = parent.pose.inverse() * part.pose.position;
  return length(place - top->position) < length(place - bottom->position);
}

Vec3 place_of(const Part& end, const std::string& name) {
  const AttachNode* node = end.type->node(name, end.variant);
  return end.pose * (node != nullptr ? node->position : Vec3{});
}

/// Most are on a skin, but a file written by hand may say nothing at all of a stack joint.
void settle_unnamed_joint(Part& part, const Part& parent, const Contacts& contacts) {
  const bool stacked = !contacts.on_skin && !contacts.surface && !nearest_node(parent, {}).empty();
  part.node = stacked ? nearest_node(part, parent.pose.position) : "";
  if (!part.node.empty()) part.parent_node = nearest_node(parent, place_of(part, part.node));
  if (part.node.empty()) part.node = surface_node;
  if (!stacked && sits_on_head(part, parent, contacts.collider)) part.parent_node = head_node;
}

void settle_joint(Craft& craft, PartIndex index, PartIndex parent_index,
                  std::span<const Contacts> contacts) {
  Part& part = craft.parts[index];
  const Part& parent = craft.parts[parent_index];
  const auto node_toward = [&](PartIndex from, PartIndex to) {
    const auto& stack = contacts[from].stack;
    const auto found =
        std::ranges::find(stack, to, [](const auto& contact) { return contact.second; });
    return std::string(found == stack.end() ? "" : found->first);
  };
  part.node = node_toward(index, parent_index);
  part.parent_node = node_toward(parent_index, index);
  // A claw holds its catch by a node that it makes up, and has none of its own there.
  if (part.node == "grapple" || part.parent_node == "grapple") return;
  if (!part.node.empty() || !part.parent_node.empty()) {
    if (part.node.empty()) part.node = nearest_node(part, place_of(parent, part.parent_node));
    if (part.parent_node.empty())
      part.parent_node = nearest_node(parent, place_of(part, part.node));
  } else if (contacts[parent_index].surface == index) {
    part.parent_node = surface_node;
  } else if (contacts[index].surface != parent_index &&
             (part.type->has<DockingPort>() || parent.type->has<DockingPort>())) {
    part.node = part.type->figures<DockingPort>().node;
    part.parent_node = parent.type->figures<DockingPort>().node;
  } else {
    settle_unnamed_joint(part, parent, contacts[index]);
  }
}

}  // namespace

std::string_view collider_in(std::string_view attachment) {
  const std::vector<std::string_view> words = split(attachment, ",");
  return words.size() > 2 && words[2].find('|') == std::string_view::npos ? words[2] : "";
}

std::string_view label_in(std::string_view text) {
  const std::size_t bar = text.find('|');
  return trim(text.substr(0, bar == std::string_view::npos ? text.size() : text.rfind('_', bar)));
}

std::string_view link_target(const ConfigNode& part) {
  if (const ConfigNode* data = part.child("PARTDATA");
      data != nullptr && !data->text("tgt").empty())
    return data->text("tgt");
  for (const std::string_view field : split(part.text("cData"), ";")) {
    if (field.starts_with("tgt:")) return trim(field.substr(4));
  }
  return {};
}

void join_symmetry(Craft& craft, PartIndex part, PartIndex counterpart) {
  std::uint32_t& ours = craft.parts[part].symmetry_group;
  std::uint32_t& theirs = craft.parts[counterpart].symmetry_group;
  if (ours == 0) ours = theirs != 0 ? theirs : part + 1;
  theirs = ours;
}

void finish_craft(Craft& craft, std::span<const ConfigNode* const> nodes,
                  std::span<const Contacts> contacts, std::string_view label) {
  if (const auto fault = find_fault(craft)) {
    const ConfigNode& node = *nodes[fault->part];
    about_part(node.text(label), [&] { node.origin.refuse(fault->cause); });
  }
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (const auto parent = craft.parts[i].parent) settle_joint(craft, i, *parent, contacts);
  }
  craft.control = default_control(craft);
  craft.stages_left = stage_count(craft);
}

}  // namespace periapse::ksp
