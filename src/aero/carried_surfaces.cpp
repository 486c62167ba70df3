#include "aero/carried_surfaces.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "core/vectors.hpp"

namespace periapse {

CarriedSurfaces::CarriedSurfaces(const Craft& craft, const Surfaces& surfaces)
    : surfaces_(surfaces),
      body_curves_(find_lift_curves(*craft.physics, "BodyLift")),
      hull_velocities_(surfaces.carried_hulls.size()),
      blades_(surfaces.carried_panels.size()) {}

/// Each blade answers the controls by the torque that it would give where it is now, which round a
/// rotor is cyclic pitch.
Vec3 CarriedSurfaces::meet(const Craft& craft, const Linkage& linkage,
                           std::span<const Twist> twists, const Airflow& flow,
                           double speed_of_sound, const Pose& axes) {
  flow_ = flow;
  const Vec3 centre = centre_ = axes.position;
  const auto velocity_of = [&](PartIndex index, Vec3 point, Vec3 offset) {
    const Pose& pose = craft.parts[index].pose;
    return pose.rotation.inverse() * (flow.velocity + cross(flow.spin, pose * point - centre) +
                                      twists[linkage.body_of(index)].at(pose * (point + offset)));
  };
  for (std::size_t i = 0; i < hull_velocities_.size(); ++i)
    hull_velocities_[i] = velocity_of(surfaces_.carried_hulls[i].part,
                                      surfaces_.carried_hulls[i].centre_of_pressure, {});

  Vec3 authority;
  for (std::size_t i = 0; i < blades_.size(); ++i) {
    const Panel& panel = surfaces_.carried_panels[i];
    const Part& part = craft.parts[panel.part];
    const Vec3 velocity =
        velocity_of(panel.part, panel.position, part.type->figures<Wing>().velocity_offset);
    Blade& blade = blades_[i] = {velocity, length(velocity) / speed_of_sound};
    const Authority steering = part.state<Wing>();
    if (panel.range == 0 || steering.share() == 0) continue;
    const Vec3 push = part.pose.rotation * panel.normal * -dot(normalized(velocity), panel.swing);
    const Vec3 torque = axes.rotation.inverse() * cross(part.pose * panel.position - centre, push);
    blade.mix = times(normalized(torque), steering.axes());
    const double lift = panel.lift_area * panel.curves->lift(panel.range * steering.share()) *
                        panel.curves->lift_by_mach(blade.mach);
    authority += times(torque, blade.mix) * (lift * flow.density * dot(velocity, velocity) / 2);
    blade.mix = blade.mix * steering.share();
  }
  return authority;
}

void CarriedSurfaces::add_loads(Craft& craft, const Linkage& linkage, Vec3 input,
                                std::span<Load> loads) const {
  const auto add = [&](PartIndex index, Vec3 point, Vec3 own_force) {
    const Pose& pose = craft.parts[index].pose;
    const Vec3 force = pose.rotation * own_force;
    loads[linkage.body_of(index)] += {force, cross(pose * point - centre_, force)};
  };
  const FlowTerms terms(*craft.physics, body_curves_, flow_);
  for (std::size_t i = 0; i < hull_velocities_.size(); ++i) {
    const Hull& hull = surfaces_.carried_hulls[i];
    const Force force = force_on(hull, hull.drag_areas(terms.power), terms, body_curves_,
                                 hull_velocities_[i], flow_.density);
    add(hull.part, hull.centre_of_pressure, force.drag);
    add(hull.part, hull.centre_of_lift, force.lift);
  }
  for (std::size_t i = 0; i < blades_.size(); ++i) {
    Panel panel = surfaces_.carried_panels[i];
    if (panel.range > 0) {
      Part& part = craft.parts[panel.part];
      const double deflection = std::clamp(dot(input, blades_[i].mix), -1.0, 1.0);
      part.state<Wing>(part.type->places<Wing>().front()).deflection = deflection;
      const auto [sin, cos] = elementary::sin_cos(deflection * panel.range);
      panel.normal = panel.normal * cos + panel.swing * sin;
    }
    const Force force = force_on(panel, blades_[i].velocity, {{}, flow_.density, blades_[i].mach});
    add(panel.part, panel.position, force.drag + force.lift);
  }
}

}  // namespace periapse
