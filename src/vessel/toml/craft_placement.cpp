#include "vessel/toml/craft_placement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/elementary.hpp"
#include "core/text.hpp"

namespace periapse {
namespace {

constexpr int symmetry_limit = 1000;

/// A part with no nodes of its own has these three, on the faces of its box.
std::vector<AttachNode> nodes_of(const Part& part) {
  if (!part.type->nodes.empty()) {
    std::vector<AttachNode> nodes;
    nodes.reserve(part.type->nodes.size());
    for (const AttachNode& node : part.type->nodes)
      nodes.push_back(*part.type->node(node.name, part.variant));
    return nodes;
  }
  const Bounds box = bounds_of(part.type->shapes);
  const Vec3 half = box.size() / 2;
  return {{"top", box.centre() + Vec3{0, 0, half.z}, {0, 0, 1}},
          {"bottom", box.centre() - Vec3{0, 0, half.z}, {0, 0, -1}},
          {std::string(surface_node), box.centre() - Vec3{half.x, 0, 0}, {-1, 0, 0}}};
}

AttachNode node_of(const Part& part, const std::string& name, const TomlTable& table) {
  const std::vector<AttachNode> nodes = nodes_of(part);
  std::vector<std::string_view> names;
  for (const AttachNode& node : nodes) {
    if (equal_ignoring_case(node.name, name)) return node;
    names.emplace_back(node.name);
  }
  table.refuse_at({}, fmt::format("{} has no node {}; it has {}{}", part.type->name, quote(name),
                                  fmt::join(names, ", "), suggest(name, names)));
}

/// The node that `key` names, or else the one at the part's top or bottom, whatever it is called.
AttachNode stack_node(const Part& part, const TomlTable& table, TomlTable::Key key, bool top) {
  if (table.has(key)) return node_of(part, table.text(key), table);
  const std::string usual = top ? "top" : "bottom";
  const double side = top ? 1 : -1;
  const auto rank = [&](const AttachNode& node) {
    if (node.name == surface_node || side * node.direction.z < 0.5) return -infinity;
    return node.name == usual ? infinity : side * node.position.z;
  };
  const AttachNode best = std::ranges::max(nodes_of(part), {}, rank);
  return rank(best) > -infinity ? best : node_of(part, usual, table);
}

/// Turns `own` to face `toward`, keeping the nose as near to the parent's as that allows, and moves
/// it to `point`. The table's rotation is about that point, and its offset comes last.
Pose mate(const AttachNode& own, Vec3 point, Vec3 toward, const TomlTable& table) {
  const bool upright = std::abs(toward.z) < 0.9;
  // A slanted node, such as a landing leg's, tilts its part before that is turned to the wall.
  const bool is_slanted = toward.z == 0 && std::abs(own.direction.z) < 0.9;
  const Vec3 direction =
      is_slanted ? normalized({own.direction.x, own.direction.y, 0}) : own.direction;
  const Rotation turn = length(direction + toward) < 1e-9
                            ? Rotation::about(upright ? Vec3{0, 0, pi} : Vec3{pi, 0, 0})
                            : Rotation::between(direction, toward);
  const Rotation facing = turn * Rotation::between(own.direction, direction);
  const Rotation rotation = facing * own_rotation(table);
  return {point - rotation * own.position + table.vector("offset", Vec3{}), rotation};
}

/// Finds the parent's skin with a ray toward its axis. Angles count from +x, or on a parent that is
/// itself on a skin, from straight outward.
std::vector<Pose> on_surface(const TomlTable& table, const AttachNode& own, const Part& parent) {
  const Bounds box = bounds_of(parent.type->shapes);
  const Vec3 outward =
      parent.node == surface_node ? -node_of(parent, parent.node, table).direction : Vec3{1, 0, 0};
  const double first = elementary::atan2(outward.y, outward.x) + table.angle("angle", 0);
  const int count = table.integer("symmetry", 1);
  if (count < 1 || count > symmetry_limit)
    table.refuse_at("symmetry", fmt::format("symmetry must be from 1 to {}", symmetry_limit));

  std::vector<Pose> ring;
  for (int i = 0; i < count; ++i) {
    const Pose side{box.centre() + Vec3{0, 0, table.length("height", 0)},
                    Rotation::about({0, 0, first + 2 * pi * i / count})};
    const double reach = length(box.size()) + 1;
    const auto hit =
        cast_ray(parent.type->shapes, {side * Vec3{reach, 0, 0}, side.rotation * Vec3{-1, 0, 0}});
    if (!hit)
      table.refuse_at(
          "height",
          fmt::format("its parent has no skin at that height; it is {:.3g} m tall", box.size().z));
    ring.push_back(side * mate(own, {reach - hit->distance, 0, 0}, {-1, 0, 0}, table));
  }
  return ring;
}

}  // namespace

Rotation own_rotation(const TomlTable& table) {
  return Rotation::about(table.vector("rotation", Vec3{}) * to_radians(1));
}

std::vector<Pose> attach(const TomlTable& table, Part& part, const Part& parent) {
  if (table.has("on")) {
    const AttachNode own = node_of(part, table.text("node", surface_node), table);
    part.node = own.name;
    const std::array<std::string_view, 2> halves = {"base", head_node};
    const bool is_rotor =
        parent.type->has<Servo>() && parent.type->figures<Servo>().kind == ServoKind::rotor;
    if (!parent.type->has<Servo>() && equal_ignoring_case(table.text("parent_node", ""), head_node))
      table.refuse_at("parent_node", "only a servo has a head");
    if (parent.type->has<Servo>() &&
        table.choose("parent_node", table.text("parent_node", halves.at(is_rotor ? 1 : 0)),
                     halves) == 1)
      part.parent_node = head_node;
    return on_surface(table, own, parent);
  }
  for (const auto* key : {"height", "angle", "symmetry"}) {
    if (table.has(key))
      table.refuse_at(key, quote(key) + " goes with \"on\", for a part on another's skin");
  }
  // Above and below are the craft's, even if the parent is upside down.
  const bool upright = (parent.pose.rotation * Vec3{0, 0, 1}).z > -0.5;
  const AttachNode theirs = stack_node(parent, table, "parent_node", table.has("above") == upright);
  // A stack that lies on its side goes on the way that it points.
  const double rise = (parent.pose.rotation * theirs.direction).z;
  const AttachNode own =
      stack_node(part, table, "node", (std::abs(rise) < 0.5 ? theirs.direction.z : rise) < 0.5);
  part.node = own.name;
  part.parent_node = theirs.name;
  return {mate(own, theirs.position, -theirs.direction, table)};
}

}  // namespace periapse
