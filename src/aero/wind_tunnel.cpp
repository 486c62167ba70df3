#include "aero/surfaces.hpp"
#include "core/elementary.hpp"
#include "periapse/aerodynamics.hpp"
#include "vessel/joints.hpp"
#include "vessel/linkage.hpp"

namespace periapse {

struct WindTunnel::Model {
  std::shared_ptr<const Physics> physics;
  std::vector<bool> shielded;
  Surfaces surfaces;
  Vec3 centre;
  Rotation root;
  std::vector<Twist> twists;  // by part; empty if no servo moves
  std::vector<Vec3> offsets;  // likewise: where a blade's speed is taken
};

Vec3 velocity_at_attack(const Craft& craft, double speed, double angle_of_attack) {
  const auto [sin, cos] = elementary::sin_cos(angle_of_attack);
  return craft.parts[root_of(craft)].pose.rotation * Vec3{0, sin, cos} * speed;
}

WindTunnel::WindTunnel(const Craft& craft, const std::vector<bool>& shielded) {
  std::vector<bool> hidden = shielded;
  hidden.resize(craft.parts.size());
  std::vector<bool> left_out = grounded_parts(craft);
  for (std::size_t i = 0; i < hidden.size(); ++i) left_out[i] = left_out[i] || hidden[i];
  std::vector<Twist> twists = part_twists(craft);
  std::vector<Vec3> offsets(twists.size());
  for (PartIndex i = 0; i < offsets.size(); ++i)
    offsets[i] =
        craft.parts[i].pose.rotation * craft.parts[i].type->figures<Wing>().velocity_offset;
  model_ = std::make_shared<const Model>(
      Model{craft.physics, hidden, Surfaces(craft, left_out), flying_mass_properties(craft).centre,
            craft.parts[root_of(craft)].pose.rotation, std::move(twists), std::move(offsets)});
}

DragReport WindTunnel::measure(const Airflow& flow) const {
  const Model& model = *model_;
  const Surfaces& surfaces = model.surfaces;
  DragReport report;
  report.open_joints = surfaces.open_joints;
  report.parts.reserve(surfaces.exposed.size());
  for (std::size_t i = 0; i < surfaces.exposed.size(); ++i)
    report.parts.push_back({{}, {}, model.shielded[i], surfaces.exposed[i]});

  Vec3 total;
  const auto velocity_at = [&](PartIndex part, Vec3 point) {
    const Vec3 velocity = flow.velocity + cross(flow.spin, point - model.centre);
    return model.twists.empty() ? velocity
                                : velocity + model.twists[part].at(point + model.offsets[part]);
  };
  const auto add = [&](PartIndex part, const Force& force, Vec3 drag_point, Vec3 lift_point) {
    report.parts[part].drag += force.drag;
    report.parts[part].lift += force.lift;
    total += force.drag + force.lift;
    report.torque +=
        cross(drag_point - model.centre, force.drag) + cross(lift_point - model.centre, force.lift);
  };
  const LiftCurves* body_curves = find_lift_curves(*model.physics, "BodyLift");
  const FlowTerms terms(*model.physics, body_curves, flow);
  for (const Hull& hull : surfaces.hulls) {
    const Vec3 velocity = velocity_at(hull.part, hull.centre_of_pressure);
    const FaceValues areas = hull.drag_areas(terms.power);
    add(hull.part, force_on(hull, areas, terms, body_curves, velocity, flow.density),
        hull.centre_of_pressure, hull.centre_of_lift);
    const FaceValues shares = face_shares(hull, terms, normalized(velocity));
    const double pressure = hull.trails ? 0 : flow.density * dot(velocity, velocity) / 2;
    for (std::size_t face = 0; face < 6; ++face)
      report.parts[hull.part].face_drag[face] = pressure * areas[face] * shares[face];
  }
  for (const Panel& panel : surfaces.panels) {
    const Vec3 velocity = velocity_at(panel.part, panel.position);
    Airflow own = flow;
    if (!model.twists.empty() && flow.mach > 0)
      own.mach *= length(velocity) / length(flow.velocity);
    add(panel.part, force_on(panel, velocity, own), panel.position, panel.position);
  }
  report.torque +=
      surfaces.damping * flow.spin * (flow.density * dot(flow.velocity, flow.velocity) / 2);
  const Vec3 direction = normalized(flow.velocity);
  report.drag = direction * dot(total, direction);
  report.lift = total - report.drag;
  return report;
}

Stability WindTunnel::stability(const Airflow& flow) const {
  // Wide enough to see past the kink that a cube's faces make at zero.
  constexpr double probe = to_radians(2);
  const auto stiffness = [&](Vec3 root_axis) {
    const Vec3 axis = model_->root * root_axis;
    const auto torque_when_turned = [&](double angle) {
      Airflow turned = flow;
      turned.velocity = Rotation::about(axis * -angle) * flow.velocity;
      return dot(measure(turned).torque, axis);
    };
    return (torque_when_turned(-probe) - torque_when_turned(probe)) / (2 * probe);
  };
  return {stiffness({1, 0, 0}), stiffness({0, 1, 0})};
}

}  // namespace periapse
