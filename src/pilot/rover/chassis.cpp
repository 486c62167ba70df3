#include "pilot/rover/chassis.hpp"

#include <algorithm>
#include <vector>

#include "flight/footprint.hpp"

namespace periapse::rover {
namespace {

constexpr double tyre_grip = 0.9;
constexpr double ground_gap = 0.4;  // m; a wheel that is higher than this does not count

struct Tyre {
  const Part* part = nullptr;
  Vec3 contact;  // from the centre of mass
};

std::vector<Tyre> tyres_on_the_ground(const Craft& craft, const Footprint& footprint, Vec3 centre,
                                      Vec3 normal) {
  const double height = footprint.extent(centre, -normal);
  std::vector<Tyre> tyres;
  for (const Footprint::Patch& patch : footprint.patches) {
    const Part& part = craft.parts[patch.part];
    const Vec3 contact = patch.bounds.centre - normal * patch.bounds.radius - centre;
    if (is_road_wheel(part) && height + dot(contact, normal) < ground_gap)
      tyres.push_back({&part, contact});
  }
  return tyres;
}

/// As the contacts take it: across the axle, and toward the nose of the controlling part, or else
/// its belly, or else its right.
Vec3 rolling_way(const Craft& craft, const Part& wheel, Vec3 normal) {
  const Vec3 ahead = craft.parts[craft.control].pose.rotation * Vec3{0.01, 0.1, 1};
  const Vec3 way = normalized(cross(normal, wheel.pose.rotation * Vec3{1, 0, 0}));
  return dot(way, ahead) < 0 ? -way : way;
}

/// The tangent of the tilt at which the centre of mass passes over the wheels, either way along a
/// level axis: the static stability factor.
double tipping_grade(const std::vector<Tyre>& tyres, Vec3 axis, Vec3 normal) {
  double least = 0;
  double most = 0;
  double height = 0.01;
  for (const Tyre& tyre : tyres) {
    least = std::min(least, dot(tyre.contact, axis));
    most = std::max(most, dot(tyre.contact, axis));
    height = std::max(height, -dot(tyre.contact, normal));
  }
  return std::min(most, -least) / height;
}

/// A wheel x ahead of the centre of the turn rolls at an angle of curvature times x. This is the
/// least-squares slope of the wheels' locks against their places.
double full_curvature(const std::vector<Tyre>& tyres, Vec3 forward) {
  constexpr double full_lock_arm = 0.5;  // m, within which the contacts narrow a wheel's lock
  double middle = 0;
  for (const Tyre& tyre : tyres)
    middle += dot(tyre.contact, forward) / static_cast<double>(tyres.size());
  double moment = 0;
  double spread = 1e-6;
  for (const Tyre& tyre : tyres) {
    const Wheel::State state = tyre.part->state<Wheel>();
    const double arm = dot(tyre.contact, forward);
    const double lock = state.steers && !state.is_damaged
                            ? tyre.part->type->figures<Wheel>().steering_range * state.steering
                            : 0;
    moment += lock * std::clamp(arm / full_lock_arm, -1.0, 1.0) * (arm - middle);
    spread += (arm - middle) * (arm - middle);
  }
  return moment / spread;
}

}  // namespace

double Chassis::steepest_grade(double weight) const {
  constexpr double safe_share = 0.7;
  const double climb = drive_force > 0 ? 0.8 * drive_force / weight : infinity;
  return std::min(safe_share * std::min({tyre_grip, side_grade, end_grade}), climb);
}

bool is_road_wheel(const Part& part) {
  return part.type->has<Wheel>() && !part.type->figures<Wheel>().is_leg;
}

const Part* grounded_hull(const Craft& craft, Vec3 normal, double height) {
  const Footprint footprint(craft);
  const Vec3 centre = mass_properties(craft).centre;
  const Part* lowest = nullptr;
  double least_gap = 0.05;  // m
  for (const Footprint::Patch& patch : footprint.patches) {
    const Part& part = craft.parts[patch.part];
    if (is_road_wheel(part)) continue;
    for (const Knob& knob : footprint.knobs_of(patch)) {
      const double gap = height + dot(knob.centre - centre, normal) - knob.radius;
      if (gap >= least_gap) continue;
      least_gap = gap;
      lowest = &part;
    }
  }
  return lowest;
}

Result<Chassis> survey_chassis(const Craft& craft, Vec3 normal) {
  const Footprint footprint(craft);
  const Vec3 centre = mass_properties(craft).centre;
  const std::vector<Tyre> tyres = tyres_on_the_ground(craft, footprint, centre, normal);
  if (tyres.size() < 3) return Error{"it does not stand on its wheels"};
  Chassis chassis{.forward = {}, .up = normal, .top_speed = infinity};
  for (const Tyre& tyre : tyres) {
    const auto& wheel = tyre.part->type->figures<Wheel>();
    const Wheel::State state = tyre.part->state<Wheel>();
    chassis.forward += rolling_way(craft, *tyre.part, normal);
    if (wheel.motor_torque == 0 || !state.is_driven || state.is_damaged) continue;
    chassis.drive_force += wheel.motor_torque * state.motor / std::max(wheel.radius, 0.01);
    chassis.top_speed = std::min(chassis.top_speed, wheel.top_speed);
  }
  chassis.forward = normalized(chassis.forward, any_perpendicular(normal));
  const Vec3 left = cross(normal, chassis.forward);
  chassis.curvature = full_curvature(tyres, chassis.forward);
  chassis.side_grade = tipping_grade(tyres, left, normal);
  chassis.end_grade = tipping_grade(tyres, chassis.forward, normal);
  for (const Vec3 way : {chassis.forward, -chassis.forward, left, -left})
    chassis.reach = std::max(chassis.reach, footprint.extent(centre, way));
  if (chassis.curvature < 0.005) return Error{"none of its wheels steers"};
  if (std::min(chassis.side_grade, chassis.end_grade) < 0.02)
    return Error{"its centre of mass does not lie between its wheels"};
  return chassis;
}

}  // namespace periapse::rover
