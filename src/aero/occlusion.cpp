// Each face is taken as a ring about its joint, measured by the area that a radius encloses: from
// the edge of its hole out to its outline. A part covers its own ring of a neighbour, and through
// its hole, whatever is covered from its far end. With no holes this is the game's subtraction.
#include "aero/occlusion.hpp"

#include <algorithm>

#include "aero/part_cube.hpp"
#include "vessel/part_queries.hpp"
#include "vessel/part_tree.hpp"

namespace periapse {
namespace {

constexpr double flush_tolerance = 0.03;  // of a width

struct Ring {
  double inner = 0;  // m2
  double outer = 0;
};

Ring ring_of(const DragCube& cube, std::size_t face) {
  return {cube.outline[face] - cube.area[face], cube.outline[face]};
}

/// One part's side of a joint.
struct End {
  PartIndex part = 0;
  std::size_t face = 0;
  bool is_outside = false;       // false at a node that faces into a hold
  std::vector<Ring> cover = {};  // what the other side puts on this face; disjoint
};

using StackJoint = std::array<End, 2>;  // the child's end, then the parent's

std::size_t face_toward(Vec3 direction) {
  std::size_t best = 0;
  for (std::size_t face = 1; face < 6; ++face) {
    if (dot(direction, face_normal(face)) > dot(direction, face_normal(best))) best = face;
  }
  return best;
}

/// The two sides of the box across a face.
std::array<double, 2> widths_of(const DragCube& cube, std::size_t face) {
  const std::array sides = {cube.size.x, cube.size.y, cube.size.z};
  const auto [narrow, wide] = std::minmax(sides[(face / 2 + 1) % 3], sides[(face / 2 + 2) % 3]);
  return {narrow, wide};
}

/// Told by its flat flanks too, since some round parts' areas were squared off by hand.
bool is_square(const DragCube& cube, std::size_t face) {
  const auto [narrow, wide] = widths_of(cube, face);
  return cube.outline[face] > 0.9 * narrow * wide &&
         std::min(cube.coefficient[(face + 2) % 6], cube.coefficient[(face + 4) % 6]) > 0.85;
}

/// Cubes of one nominal diameter differ a little, by their models' facets and by hand editing.
bool is_flush(const DragCube& a, std::size_t a_face, const DragCube& b, std::size_t b_face) {
  const auto ours = widths_of(a, a_face);
  const auto theirs = widths_of(b, b_face);
  const double least_area = (1 - 2 * flush_tolerance) * pi / 4 * ours[0] * ours[1];
  return std::min(a.outline[a_face], b.outline[b_face]) > least_area &&
         is_square(a, a_face) == is_square(b, b_face) &&
         std::abs(ours[0] - theirs[0]) <= flush_tolerance * std::min(ours[0], theirs[0]) &&
         std::abs(ours[1] - theirs[1]) <= flush_tolerance * std::min(ours[1], theirs[1]);
}

/// A part that lists no such node has its top and bottom on its box.
std::optional<AttachNode> node_of(const Part& part, const std::string& name, const DragCube& cube) {
  if (const AttachNode* node = part.type->node(name, part.variant)) return *node;
  if (name != "top" && name != "bottom") return std::nullopt;
  const Vec3 direction{0, 0, name == "top" ? 1.0 : -1.0};
  return AttachNode{name, cube.centre + direction * (cube.size.z / 2), direction};
}

class Occluder {
 public:
  Occluder(const Craft& craft, std::span<DragCube> cubes)
      : craft_(craft), cubes_(cubes), ends_(craft.parts.size()) {
    for (const auto [part, parent] : walk(craft)) {
      if (part != parent) add_joint(part, parent);
    }
    for (const StackJoint& joint : joints_) {
      for (const End& end : joint) {
        if (end.is_outside) ends_[end.part].push_back(&end);
      }
    }
    // Toward the root and then away from it, so that the far end of a part is always known.
    std::for_each(joints_.rbegin(), joints_.rend(),
                  [this](StackJoint& joint) { cast(joint[0], joint[1]); });
    for (StackJoint& joint : joints_) cast(joint[1], joint[0]);
  }

  std::vector<OpenJoint> subtract() {
    for (PartIndex part = 0; part < ends_.size(); ++part) {
      std::array<double, 6> covered{};
      for (const End* end : ends_[part]) {
        const Ring own = ring_of(cubes_[part], end->face);
        for (const Ring ring : end->cover) {
          covered[end->face] +=
              std::max(0.0, std::min(ring.outer, own.outer) - std::max(ring.inner, own.inner));
        }
      }
      for (std::size_t face = 0; face < 6; ++face) remove_patch(cubes_[part], face, covered[face]);
    }
    std::vector<OpenJoint> open;
    for (const auto& [child, parent] : joints_) {
      if (is_open(child)) open.push_back({child.part, parent.part, child.face});
      if (is_open(parent)) open.push_back({parent.part, child.part, parent.face});
    }
    return open;
  }

 private:
  /// The patch goes as if it were flat, which leaves the sloping rim.
  static void remove_patch(DragCube& cube, std::size_t face, double patch) {
    if (patch <= 0) return;
    const double whole = cube.area[face];
    const double left = whole - patch > 1e-9 * whole ? whole - patch : 0;
    cube.coefficient[face] =
        left > 0 ? std::max(0.0, (whole * cube.coefficient[face] - patch) / left) : 0;
    cube.area[face] = left;
  }

  [[nodiscard]] bool is_open(const End& end) const {
    return end.is_outside && cubes_[end.part].area[end.face] > 0;
  }

  void add_joint(PartIndex child, PartIndex parent) {
    const Part& part = craft_.parts[child];
    if (part.node == surface_node || part.parent_node == surface_node) return;
    const auto ours = node_of(part, part.node, cubes_[child]);
    const auto theirs = node_of(craft_.parts[parent], part.parent_node, cubes_[parent]);
    if (!ours && !theirs) return;
    // With no node to say so, the face that is covered would change as a servo turns.
    if ((!ours || !theirs) && (part.type->has<Servo>() || craft_.parts[parent].type->has<Servo>()))
      return;
    joints_.push_back({end_at(child, ours, parent, theirs), end_at(parent, theirs, child, ours)});
  }

  /// All in the part's own frame, so the way that the craft was built cannot matter.
  [[nodiscard]] End end_at(PartIndex index, const std::optional<AttachNode>& node, PartIndex other,
                           const std::optional<AttachNode>& other_node) const {
    const Part& part = craft_.parts[index];
    const Pose neighbour = part.pose.inverse() * craft_.parts[other].pose;
    if (!node) {
      const Vec3 toward_us = neighbour.rotation * other_node.value_or(AttachNode{}).direction;
      return {index, face_toward(-toward_us), true};
    }
    const std::size_t face = face_toward(node->direction);
    const Vec3 outward = face_normal(face);
    if (has_shell(part)) return {index, face, node->name == "bottom"};
    const DragCube& cube = cubes_[index];
    const double thickness = std::abs(dot(cube.size, outward));
    if (dot(node->position - cube.centre, outward) > -thickness / 4) return {index, face, true};
    // The node faces through its own part: into a hold, or in an old config, the wrong way.
    return {index, face ^ 1U, dot(neighbour * cubes_[other].centre - node->position, outward) < 0};
  }

  void cast(const End& from, End& onto) const {
    const DragCube& cube = cubes_[from.part];
    Ring own = ring_of(cube, from.face);
    if (has_shell(craft_.parts[from.part])) own.inner = 0;  // its base closes its mouth
    std::vector<Ring> rings = {own};
    for (const End* far : ends_[from.part]) {
      if (far->face != (from.face ^ 1U) || own.inner <= 0) continue;
      for (const Ring ring : far->cover) {
        if (ring.inner < own.inner) rings.push_back({ring.inner, std::min(ring.outer, own.inner)});
      }
    }
    std::ranges::sort(rings, {}, &Ring::inner);
    const DragCube& target = cubes_[onto.part];
    const double scale =
        is_flush(cube, from.face, target, onto.face) ? target.outline[onto.face] / own.outer : 1;
    for (const auto [inner, outer] : rings) {
      if (onto.cover.empty() || inner * scale > onto.cover.back().outer)
        onto.cover.push_back({inner * scale, 0});
      onto.cover.back().outer = std::max(onto.cover.back().outer, outer * scale);
    }
  }

  const Craft& craft_;
  std::span<DragCube> cubes_;
  std::vector<StackJoint> joints_;             // depth first
  std::vector<std::vector<const End*>> ends_;  // by part; those on its outside
};

}  // namespace

std::vector<OpenJoint> occlude(const Craft& craft, std::span<DragCube> cubes) {
  return Occluder(craft, cubes).subtract();
}

}  // namespace periapse
