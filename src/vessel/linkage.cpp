#include "vessel/linkage.hpp"

#include <algorithm>

#include "vessel/bearers.hpp"
#include "vessel/part_tree.hpp"

namespace periapse {
namespace {

bool is_on_head(const Part& part, std::string_view node) {
  return part.type->has<Servo>() && !node.empty() && node != "bottom" && node != surface_node;
}

}  // namespace

Linkage::Linkage(const Craft& craft) : bodies_(craft.parts.size()) {
  std::vector<std::size_t> heads(craft.parts.size());  // the body of each servo's head
  for (const TreeVisit visit : walk(craft, craft.control)) {
    const Part& part = craft.parts[visit.part];
    const Part& joint = craft.parts[joint_of(craft, visit)];
    const bool is_child = &joint == &part;
    const bool is_start = visit.part == visit.from;
    const bool leaves_head =
        !is_start && is_on_head(craft.parts[visit.from], is_child ? joint.parent_node : joint.node);
    const bool meets_head =
        !is_start && is_on_head(part, is_child ? joint.node : joint.parent_node);
    bodies_[visit.part] = heads[visit.part] = (leaves_head ? heads : bodies_)[visit.from];
    if (!part.type->has<Servo>()) continue;
    links_.push_back({visit.part, bodies_[visit.part], meets_head ? -1.0 : 1.0});
    (meets_head ? bodies_ : heads)[visit.part] = links_.size();
  }
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (part.linked_to && !part.pipes_fuel) brace(bodies_[i], bodies_[*part.linked_to]);
  }
}

/// Each servo on the way from one body to the other.
void Linkage::brace(std::size_t body, std::size_t other) {
  while (body != other) {
    std::size_t& outer = body > other ? body : other;
    links_[outer - 1].is_braced = true;
    outer = links_[outer - 1].parent;
  }
}

Twist Linkage::axis(const Craft& craft, std::size_t link) const {
  const Part& part = craft.parts[links_[link].part];
  const auto& servo = part.type->figures<Servo>();
  const double sense = links_[link].sense * (part.state<Servo>().is_inverted ? -1 : 1);
  const Vec3 direction = part.pose.rotation * normalized(servo.axis) * sense;
  if (servo.kind == ServoKind::piston) return {{}, direction};
  return {direction, cross(part.pose.position, direction)};
}

std::vector<Twist> Linkage::twists(const Craft& craft) const {
  std::vector<Twist> twists(links_.size() + 1);
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Part& part = craft.parts[links_[i].part];
    twists[i + 1] =
        twists[links_[i].parent] +
        axis(craft, i) * (part.state<Servo>().velocity * part.type->figures<Servo>().unit());
  }
  return twists;
}

/// By the product of exponentials, in which every axis is taken from before the move.
void Linkage::move(Craft& craft, std::span<const double> steps) const {
  std::vector<std::optional<Pose>> moves(links_.size() + 1);
  for (std::size_t i = 0; i < links_.size(); ++i) {
    moves[i + 1] = moves[links_[i].parent];
    if (steps[i] == 0) continue;
    const Twist step = axis(craft, i) * steps[i];
    const Vec3 pivot = craft.parts[links_[i].part].pose.position;
    const Rotation turn = Rotation::about(step.angular);
    const Vec3 shift = step.angular == Vec3{} ? step.linear : pivot - turn * pivot;
    moves[i + 1] = moves[i + 1].value_or(Pose{}) * Pose{shift, turn};
  }
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const std::optional<Pose>& move = moves[bodies_[i]];
    if (!move) continue;
    Pose& pose = craft.parts[i].pose;
    pose = *move * pose;
    pose.rotation = pose.rotation.normalized();
  }
}

std::vector<Twist> part_twists(const Craft& craft) {
  const auto moves = [](const Part& part) { return part.state<Servo>().velocity != 0; };
  if (std::ranges::none_of(craft.parts, moves)) return {};
  const Linkage linkage(craft);
  const std::vector<Twist> by_body = linkage.twists(craft);
  std::vector<Twist> twists(craft.parts.size());
  for (PartIndex i = 0; i < twists.size(); ++i) twists[i] = by_body[linkage.body_of(i)];
  return twists;
}

Vec3 internal_momentum(const Craft& craft) {
  const std::vector<Twist> twists = part_twists(craft);
  if (twists.empty()) return {};
  const Vec3 centre = mass_properties(craft).centre;
  const Bearers bearers(craft);
  Vec3 momentum;
  for (PartIndex i = 0; i < twists.size(); ++i) {
    const MassProperties own = bearers.mass_of(i);
    momentum += own.inertia * twists[i].angular +
                cross(own.centre - centre, twists[i].at(own.centre)) * own.mass;
  }
  return momentum;
}

}  // namespace periapse
