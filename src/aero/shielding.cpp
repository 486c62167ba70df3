#include "aero/shielding.hpp"

#include <algorithm>
#include <utility>

#include "aero/part_cube.hpp"
#include "periapse/aerodynamics.hpp"
#include "vessel/part_queries.hpp"
#include "vessel/part_tree.hpp"

namespace periapse {
namespace {

Bounds shell_bounds(const Part& part) {
  const double floor = shell_floor(part);
  Bounds bounds;
  for (const auto [height, radius] : part.shell) {
    bounds.include({radius, radius, floor + height});
    bounds.include({-radius, -radius, floor + height});
  }
  return bounds;
}

bool is_under_shell(const Part& part, Vec3 point) {
  const double height = point.z - shell_floor(part);
  for (std::size_t i = 1; i < part.shell.size(); ++i) {
    const FairingSection low = part.shell[i - 1];
    const FairingSection high = part.shell[i];
    if (height < low.height || height >= high.height) continue;
    const double progress = (height - low.height) / (high.height - low.height);
    return length({point.x, point.y, 0}) <= std::lerp(low.radius, high.radius, progress);
  }
  return false;
}

bool is_within(const Bounds& bounds, Vec3 point) {
  constexpr double slack = 1e-6;  // m, so that no point slips between two bays
  const Vec3 below = point - bounds.low;
  const Vec3 above = bounds.high - point;
  return std::min({below.x, below.y, below.z, above.x, above.y, above.z}) >= -slack;
}

/// The middle of what can be seen of each part now, in the craft's frame. A canopy that has begun
/// to open is outside everything, though its middle may pass through a bay as it grows.
std::vector<Vec3> visual_centres(const Craft& craft) {
  const std::vector<DragCube> cubes = cubes_of(craft);
  std::vector<Vec3> centres(cubes.size());
  for (std::size_t i = 0; i < cubes.size(); ++i) {
    const Part& part = craft.parts[i];
    const bool is_canopy = part.type->has<Parachute>() && part.deployment() > 0;
    centres[i] = is_canopy ? Vec3{0, 0, 1e12} : part.pose * cubes[i].centre;
  }
  return centres;
}

/// The node if it is one of a bay's open ends, or else null.
const AttachNode* open_end(const Part& part, const std::string& node) {
  const auto& bay = part.type->figures<Bay>();
  return part.type->has<Bay>() && std::ranges::count(bay.open_ends, node) > 0
             ? part.type->node(node, part.variant)
             : nullptr;
}

}  // namespace

Shielding::Shielding(const Craft& craft) : shielded_(craft.parts.size()) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const auto& bay = part.type->figures<Bay>();
    if (!part.type->has<Bay>() && !has_shell(part)) continue;
    const Bounds bounds = part.type->has<Bay>() ? bounds_of(part.type->shapes) : shell_bounds(part);
    const bool has_sphere = part.type->has<Bay>() && bay.lookup_radius > 0;
    const Vec3 centre = part.type->has<Bay>() ? bay.centre : bounds.centre();
    enclosures_.push_back({i, enclosures_.size(), bounds, centre,
                           has_sphere
                               ? bay.lookup_radius
                               : length(bounds.size()) / 2 + length(bounds.centre() - centre)});
  }
  join_holds(craft);
  refresh(craft);
}

void Shielding::join_holds(const Craft& craft) {
  if (enclosures_.size() < 2) return;
  const auto enclosure_of = [&](PartIndex part) -> Enclosure& {
    return *std::ranges::lower_bound(enclosures_, part, {}, &Enclosure::part);
  };
  for (const auto [child, parent] : walk(craft)) {
    const Part& part = craft.parts[child];
    const AttachNode* ours = open_end(part, part.node);
    const AttachNode* theirs = open_end(craft.parts[parent], part.parent_node);
    if (child == parent || ours == nullptr || theirs == nullptr) continue;
    enclosure_of(child).hold = enclosure_of(parent).hold;
    enclosure_of(child).continues[ours->direction.z > 0 ? 0 : 1] = true;
    enclosure_of(parent).continues[theirs->direction.z > 0 ? 0 : 1] = true;
  }
}

std::size_t Shielding::refresh(const Craft& craft) {
  std::vector<bool> is_open(enclosures_.size());
  for (const Enclosure& enclosure : enclosures_) {
    const Part& part = craft.parts[enclosure.part];
    if (part.type->has<Bay>() ? part.deployment() > 0 : part.shell.empty())
      is_open[enclosure.hold] = true;
  }
  const std::vector<Vec3> old_centres = std::exchange(centres_, {});
  std::size_t searches = 0;
  std::fill(shielded_.begin(), shielded_.end(), false);
  reach_ = 0;
  for (Enclosure& enclosure : enclosures_) {
    const bool was_shut = std::exchange(enclosure.is_shut, !is_open[enclosure.hold]);
    if (!enclosure.is_shut) continue;
    if (centres_.empty()) centres_ = visual_centres(craft);
    // A panel that folds can bring its centre through a wall.
    const auto is_on_same_side = [&](Vec3 before, Vec3 now) {
      return before == now || contains(craft, enclosure, before) == contains(craft, enclosure, now);
    };
    if (!was_shut || !std::ranges::equal(old_centres, centres_, is_on_same_side)) {
      ++searches;
      search(craft, centres_, enclosure);
    }
    for (const PartIndex part : enclosure.contents) shielded_[part] = true;
    const Vec3 centre = craft.parts[enclosure.part].pose * enclosure.centre;
    reach_ = std::max(reach_, length(centre) + enclosure.radius);
  }
  return searches;
}

void Shielding::search(const Craft& craft, std::span<const Vec3> centres,
                       Enclosure& enclosure) const {
  enclosure.contents.clear();
  for (PartIndex i = 0; i < centres.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!contains(craft, enclosure, centres[i])) continue;
    // A fairing's base must be inside too, or two that are nested would hide each other.
    if (has_shell(part) && !contains(craft, enclosure, part.pose.position)) continue;
    const auto own = std::ranges::lower_bound(enclosures_, i, {}, &Enclosure::part);
    const bool is_wall = own != enclosures_.end() && own->part == i && own->hold == enclosure.hold;
    if (!is_wall) enclosure.contents.push_back(i);
  }
}

bool Shielding::covers(const Craft& craft, Vec3 point) const {
  return std::ranges::any_of(enclosures_, [&](const Enclosure& enclosure) {
    return enclosure.is_shut && contains(craft, enclosure, point);
  });
}

bool Shielding::contains(const Craft& craft, const Enclosure& enclosure, Vec3 point) {
  const Part& part = craft.parts[enclosure.part];
  const Vec3 local = part.pose.inverse() * point;
  const Vec3 inward = enclosure.centre - local;
  if (length(inward) > enclosure.radius || !is_within(enclosure.bounds, local)) return false;
  if (!part.type->has<Bay>()) return is_under_shell(part, local);
  const Ray ray{local, normalized(inward, {1, 0, 0})};
  const auto cast = [&](const Ray& along) {
    return enclosure.continues[inward.z < 0 ? 0 : 1]
               ? cast_ray(part.type->shapes, along)
               : cast_ray(part.type->shapes, along, {}, {Role::solid, Role::trigger});
  };
  const auto hit = cast(ray);
  if (!hit || hit->distance > length(inward)) return true;
  // As in the game, a wall does not stop a ray that starts within it.
  const auto behind = cast({ray.origin, -ray.direction});
  return behind && behind->component == hit->component;
}

void cover_guest(const Craft& host, const Shielding& shielding, const Pose& host_pose,
                 const Craft& guest, const Pose& guest_pose, std::vector<bool>& covered) {
  const Pose into_host = Pose{{}, host_pose.rotation.inverse()} *
                         Pose{guest_pose.position - host_pose.position, guest_pose.rotation};
  const std::vector<Vec3> centres = visual_centres(guest);
  covered.resize(centres.size());
  for (std::size_t i = 0; i < centres.size(); ++i)
    covered[i] = covered[i] || shielding.covers(host, into_host * centres[i]);
}

std::vector<bool> shielded_parts(const Craft& craft) { return Shielding(craft).shielded(); }

}  // namespace periapse
