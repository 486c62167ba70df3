#include "encounter/exterior.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

void add_part(std::vector<Piece>& pieces, const Part& part, PartIndex index) {
  const auto add = [&](const Component& component, const Pose& pose) {
    if (component.role == Role::solid)
      add_pieces(pieces, index, component.shape, pose, part.type->has<Bay>());
  };
  for_each_shape(part.type->shapes, stance_of(part), add, part.pose);
  const double floor = shell_floor(part);
  for (std::size_t i = 1; i < part.shell.size(); ++i) {
    const FairingSection low = part.shell[i - 1];
    const FairingSection high = part.shell[i];
    const Pose middle{{0, 0, floor + (low.height + high.height) / 2}};
    if (high.height > low.height && low.radius + high.radius > 0)
      add_pieces(pieces, index, Cone{low.radius, high.radius, high.height - low.height},
                 part.pose * middle, false);
  }
}

/// Halves the pieces across their longest side.
void grow_tree(Exterior& exterior, std::span<std::uint32_t> members) {
  Bounds box;
  for (const std::uint32_t i : members) box.include(exterior.pieces[i].pose.position);
  Exterior::Node node{.centre = box.centre(), .piece = members[0]};
  for (const std::uint32_t i : members) {
    const Piece& piece = exterior.pieces[i];
    node.radius = std::max(node.radius, length(piece.pose.position - node.centre) + piece.radius);
  }
  const std::size_t place = exterior.tree.size();
  exterior.tree.push_back(node);
  if (members.size() == 1) return;
  const Vec3 size = box.size();
  const auto axis =
      size.x > std::max(size.y, size.z) ? &Vec3::x : (size.y > size.z ? &Vec3::y : &Vec3::z);
  std::ranges::sort(members, {}, [&](std::uint32_t i) {
    return std::pair(exterior.pieces[i].pose.position.*axis, i);
  });
  grow_tree(exterior, members.first(members.size() / 2));
  exterior.tree[place].second = static_cast<std::uint32_t>(exterior.tree.size());
  grow_tree(exterior, members.subspan(members.size() / 2));
}

/// A part with no exhaust shape gets one to suit its thrust.
Plume plume_of(const Part& part, PartIndex index) {
  const Engine& engine = part.engine();
  const double mouth = std::sqrt(engine.thrust) / 1000;
  Cone cone{3 * mouth, mouth, 12 * mouth};
  for_each_shape(part.type->shapes, {}, [&](const Component& component, const Pose& /*pose*/) {
    const auto* own = std::get_if<Cone>(&component.shape);
    if (component.role == Role::exhaust && own != nullptr) cone = *own;
  });
  return {index,           part.pose * engine.position, part.pose.rotation * -engine.direction,
          cone.top_radius, cone.bottom_radius,          cone.height};
}

std::vector<PortFace> free_faces(const Craft& craft, bool of_claws) {
  std::vector<bool> is_taken(craft.parts.size());
  for (std::size_t i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.parent || part.node == surface_node || part.parent_node == surface_node) continue;
    const auto& ours = part.type->figures<DockingPort>();
    const auto& theirs = craft.parts[*part.parent].type->figures<DockingPort>();
    if (part.type->has<DockingPort>() && (part.node == ours.node || part.node == "grapple"))
      is_taken[i] = true;
    if (craft.parts[*part.parent].type->has<DockingPort>() &&
        (part.parent_node == theirs.node || part.parent_node == "grapple"))
      is_taken[*part.parent] = true;
  }
  std::vector<PortFace> faces;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const auto& port = part.type->figures<DockingPort>();
    if (part.type->has<DockingPort>() && port.size.empty() == of_claws && !is_taken[i] &&
        (part.deployment() == 1 || !part.type->is_deployable()))
      faces.push_back(
          {i, part.pose * port.position, part.pose.rotation * normalized(port.direction)});
  }
  return faces;
}

}  // namespace

Exterior::Exterior(const Craft& craft)
    : ports(free_ports(craft)), claws(free_faces(craft, true)), plumes(plumes_of(craft)) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    // A strut is too thin to matter, and a clamp swings out of the way.
    const PartType& type = *craft.parts[i].type;
    if (!type.has<Link>() && !type.has<Clamp>()) add_part(pieces, craft.parts[i], i);
  }
  std::vector<std::uint32_t> members(pieces.size());
  std::iota(members.begin(), members.end(), 0);
  if (!members.empty()) grow_tree(*this, members);
}

std::vector<PortFace> free_ports(const Craft& craft) { return free_faces(craft, false); }

std::vector<Plume> plumes_of(const Craft& craft) {
  std::vector<Plume> plumes;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (craft.parts[i].engine_state().ignited) plumes.push_back(plume_of(craft.parts[i], i));
  }
  return plumes;
}

double plume_reach_of(const Craft& craft) {
  double reach = 0;
  const Engine* measured = nullptr;  // a cluster's engines are alike
  for (const Part& part : craft.parts) {
    if (!part.engine_state().ignited || std::exchange(measured, &part.engine()) == &part.engine())
      continue;
    const Plume plume = plume_of(part, 0);
    reach = std::max(reach, plume.length + plume.end_radius);
  }
  return reach;
}

}  // namespace periapse
