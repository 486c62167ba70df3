#include "aero/surfaces.hpp"

#include <algorithm>
#include <map>

#include "aero/occlusion.hpp"
#include "aero/part_cube.hpp"
#include "core/elementary.hpp"
#include "modules/kind.hpp"

namespace periapse {
namespace {

constexpr double wing_scale = 1000;  // the game's multipliers give kN

/// For each part, whether it has a wing that is not covered at its node.
std::vector<bool> find_lifting(const Craft& craft) {
  std::vector<bool> lifting(craft.parts.size());
  for (std::size_t i = 0; i < lifting.size(); ++i) lifting[i] = craft.parts[i].type->has<Wing>();
  const auto cover = [&](std::size_t index, const std::string& node) {
    const auto& wing = craft.parts[index].type->figures<Wing>();
    if (craft.parts[index].type->has<Wing>() && !node.empty() && node == wing.covered_by_node)
      lifting[index] = false;
  };
  for (std::size_t i = 0; i < lifting.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.parent) continue;
    cover(i, part.node);
    cover(*part.parent, part.parent_node);
  }
  return lifting;
}

/// A wing takes the place of its part's body lift, as a lifting heat shield does its pod's.
std::vector<double> find_body_lift(const Craft& craft, const std::vector<bool>& lifting) {
  std::vector<double> multipliers(craft.parts.size());
  for (std::size_t i = 0; i < multipliers.size(); ++i)
    multipliers[i] = craft.parts[i].type->has<Wing>() ? 0 : craft.parts[i].type->body_lift;
  const auto yield = [&](std::size_t index, const std::string& node, std::size_t other) {
    if (lifting[other] && !node.empty() && node == craft.parts[index].type->body_lift_yields_to)
      multipliers[index] = 0;
  };
  for (std::size_t i = 0; i < multipliers.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.parent) continue;
    yield(i, part.node, *part.parent);
    yield(*part.parent, part.parent_node, i);
  }
  return multipliers;
}

Vec3 place_of(const Part& part, const Pose& pose, Vec3 offset) {
  return pose * (part.type->unit_mass_properties.centre + offset);
}

/// For each part, how many canopies are in its symmetry. It is 0 for a canopy that is alone.
std::vector<int> find_clusters(const Craft& craft) {
  std::map<std::uint32_t, int> counts;
  for (const Part& part : craft.parts) {
    if (part.symmetry_group != 0 && part.type->has<Parachute>()) ++counts[part.symmetry_group];
  }
  std::vector<int> clusters(craft.parts.size());
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const auto found = counts.find(craft.parts[i].symmetry_group);
    if (found != counts.end() && found->second > 1) clusters[i] = found->second;
  }
  return clusters;
}

/// The wind meets the sides of the game's canopies, a little out of their plane as they sway. One
/// on a stack turns through every bearing, and one on a skin does not. The sway is fitted to
/// measured descents. Those in a cluster lean apart, by their spread for each of them.
FaceValues canopy_facing(const Part& part, int cluster) {
  constexpr double sway = 2;        // degrees
  constexpr double most_lean = 70;  // about where the drag is greatest
  if (!part.type->figures<Parachute>().is_side_on) return {0, 0, 0, 0, 0, 1};
  const double lean = std::clamp(cluster * part.state<Parachute>().spread, sway, most_lean);
  const auto [sin, cos] = elementary::sin_cos(to_radians(lean));
  if (part.type->node("bottom") == nullptr) return {0, 0, cos, 0, sin, 0};
  return {cos / pi, cos / pi, cos / pi, cos / pi, sin, 0};
}

Hull hull_of(const Craft& craft, PartIndex index, const Pose& pose, const DragCube& exposed,
             double body_lift, int cluster) {
  const Part& part = craft.parts[index];
  const bool trails = part.type->has<Parachute>() && part.deployment() > 0;
  const DragCube cube = trails ? cube_of(part, false) : exposed;  // nothing covers a canopy
  Hull hull{.part = index,
            .axes = pose.rotation.matrix(),
            .centre_of_pressure = place_of(part, pose, part.type->centre_of_pressure),
            .centre_of_lift = place_of(part, pose, part.type->centre_of_lift),
            .area = cube.area,
            .trails = trails,
            .windward = trails ? canopy_facing(part, cluster) : FaceValues{}};
  for (std::size_t face = 0; face < 6; ++face) {
    const double own = cube.coefficient[face];
    hull.bluntness[face] = own < 1 ? craft.physics->drag_coefficient(own) : own;
    hull.lift_area[face] = hull.trails ? 0 : cube.area[face] * own * body_lift;
  }
  return hull;
}

std::shared_ptr<const LiftCurves> curves_of(const Craft& craft, const Part& part) {
  const auto& wing = part.type->figures<Wing>();
  if (!wing.own_curves.lift.keys.empty()) return {part.type, &wing.own_curves};
  const LiftCurves* named = find_lift_curves(*craft.physics, wing.curves);
  return {craft.physics, named != nullptr ? named : find_lift_curves(*craft.physics, "Default")};
}

/// The controls move a surface from where it is deployed.
void add_panels(const Craft& craft, PartIndex index, const Pose& pose, std::vector<Panel>& panels) {
  const Physics& physics = *craft.physics;
  const Part& part = craft.parts[index];
  const auto& wing = part.type->figures<Wing>();
  const std::shared_ptr<const LiftCurves> curves = curves_of(craft, part);
  if (curves == nullptr) return;
  const Vec3 normal = normalized(wing.normal, {0, 1, 0});
  const Vec3 swing = normalized(Vec3{0, 0, 1} - normal * normal.z, {0, 1, 0});
  const auto add = [&](double share, double angle, double range) {
    if (share <= 0) return;
    const auto [sin, cos] = elementary::sin_cos(angle);
    const double size = share * wing.lift * wing_scale;
    panels.push_back({index, curves, place_of(part, pose, part.type->centre_of_lift),
                      pose.rotation * (normal * cos + swing * sin),
                      pose.rotation * (swing * cos - normal * sin), range,
                      size * physics.lift_multiplier,
                      wing.has_drag ? size * physics.lift_drag_multiplier : 0, wing.one_sided,
                      wing.perpendicular_only});
  };
  const double moving = wing.range > 0 ? std::min(wing.moving_share, 1.0) : 0;
  add(1 - moving, 0, 0);
  const double stroke = wing.range * part.state<Wing>().overtravel;
  if (moving > 0) add(moving, wing.range * deployed_deflection(part), stroke);
}

}  // namespace

Surfaces::Surfaces(const Craft& craft, const std::vector<bool>& shielded,
                   const std::vector<bool>& carried)
    : exposed(cubes_of(craft)), open_joints(occlude(craft, exposed)) {
  std::erase_if(open_joints, [&](const OpenJoint& joint) { return shielded[joint.part]; });
  const std::vector<bool> lifting = find_lifting(craft);
  const std::vector<double> body_lift = find_body_lift(craft, lifting);
  const std::vector<int> clusters = find_clusters(craft);
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (shielded[i]) continue;
    const Part& part = craft.parts[i];
    const PartType& type = *part.type;
    const bool is_carried = !carried.empty() && carried[i];
    const Pose pose = is_carried ? Pose{} : part.pose;
    if (type.has_cube_drag && !(type.has<Wing>() && type.figures<Wing>().has_drag))
      (is_carried ? carried_hulls : hulls)
          .push_back(hull_of(craft, i, pose, exposed[i], body_lift[i], clusters[i]));
    if (lifting[i]) add_panels(craft, i, pose, is_carried ? carried_panels : panels);
    if (is_carried) continue;
    const double rate =
        craft.physics->angular_drag_multiplier * type.angular_drag / standard_pressure;
    const double mass = std::max(part.dry_mass, type.least_inertial_mass);
    damping = damping - type.unit_mass_properties.placed(part.pose).inertia * (rate * mass);
  }
}

FaceValues Hull::drag_areas(double power) const {
  FaceValues result{};
  for (std::size_t face = 0; face < 6; ++face) {
    const double coefficient = bluntness[face];
    if (area[face] > 0 && coefficient > 0)
      result[face] =
          area[face] * (coefficient < 1 ? elementary::pow(coefficient, power) : coefficient);
  }
  return result;
}

FlowTerms::FlowTerms(const Physics& physics, const LiftCurves* body_curves, const Airflow& flow)
    : FlowTerms(FlowCurves(physics, body_curves).terms_of(flow)) {}

FlowCurves::FlowCurves(const Physics& physics, const LiftCurves* body_curves)
    : drag_multiplier_(physics.drag_cube_multiplier * physics.drag_multiplier),
      lift_multiplier_(body_curves != nullptr ? physics.body_lift_multiplier : 0),
      power_(physics.drag_coefficient_power),
      by_mach_(physics.drag_by_mach),
      by_reynolds_(physics.drag_by_reynolds),
      tip_(physics.drag_tip),
      surface_(physics.drag_surface),
      tail_(physics.drag_tail),
      body_lift_(body_curves != nullptr ? CurveCursor(body_curves->lift_by_mach) : CurveCursor()) {}

FlowTerms FlowCurves::terms_of(const Airflow& flow) {
  const double mach = flow.mach;
  const double scale =
      by_mach_(mach) * by_reynolds_(flow.density * length(flow.velocity)) * drag_multiplier_;
  FlowTerms terms;
  terms.tip = scale * tip_(mach);
  terms.surface = scale * surface_(mach);
  terms.tail = scale * tail_(mach);
  terms.power = power_(mach);
  terms.body_lift = lift_multiplier_ * body_lift_(mach);
  return terms;
}

const LiftCurves* find_lift_curves(const Physics& physics, std::string_view name) {
  const auto found = std::ranges::find(physics.lifting_surfaces, name, &LiftCurves::name);
  return found == physics.lifting_surfaces.end() ? nullptr : &*found;
}

FaceValues face_shares(const Hull& hull, const FlowTerms& terms, Vec3 direction) {
  const Vec3 local = hull.axes.transposed() * direction;
  const auto facing = [&](std::size_t face) {
    return hull.trails ? hull.windward[face] : std::max(0.0, dot(local, face_normal(face)));
  };
  FaceValues shares;
  for (std::size_t face = 0; face < 6; ++face)
    shares[face] = terms.surface + facing(face) * (terms.tip - terms.surface) +
                   facing(face ^ 1U) * (terms.tail - terms.surface);
  return shares;
}

Force force_on(const Hull& hull, const FaceValues& drag_areas, const FlowTerms& terms,
               const LiftCurves* body_curves, Vec3 velocity, double density) {
  const Vec3 direction = normalized(velocity);
  const double pressure = density * dot(velocity, velocity) / 2;
  const FaceValues shares = face_shares(hull, terms, direction);
  const Vec3 local = hull.axes.transposed() * direction;
  double drag_area = 0;
  Vec3 push;
  for (std::size_t face = 0; face < 6; ++face) {
    drag_area += drag_areas[face] * shares[face];
    const double facing = dot(local, face_normal(face));
    if (facing > 0 && body_curves != nullptr)
      push -= face_normal(face) * (facing * hull.lift_area[face] * body_curves->lift(facing));
  }
  push = hull.axes * push;
  return {direction * (-pressure * drag_area),
          (push - direction * dot(push, direction)) * (pressure * terms.body_lift)};
}

Force force_on(const Panel& panel, Vec3 velocity, const Airflow& flow) {
  const LiftCurves& curves = *panel.curves;
  const Vec3 direction = normalized(velocity);
  const double pressure = flow.density * dot(velocity, velocity) / 2;
  const double attack = std::max(dot(direction, panel.normal), panel.one_sided ? 0.0 : -1.0);
  const Vec3 push = panel.normal * (-std::copysign(pressure, attack) * panel.lift_area *
                                    curves.lift(std::abs(attack)) * curves.lift_by_mach(flow.mach));
  const Vec3 induced = direction * dot(push, direction);
  const double drag =
      pressure * panel.drag_area * curves.drag(std::abs(attack)) * curves.drag_by_mach(flow.mach);
  return {(panel.perpendicular_only ? Vec3{} : induced) - direction * drag, push - induced};
}

}  // namespace periapse
