#include "pilot/aeroplane/aircraft.hpp"

#include <algorithm>
#include <utility>

#include "core/elementary.hpp"
#include "flight/footprint.hpp"
#include "periapse/aerodynamics.hpp"

namespace periapse::aeroplane {
namespace {

bool is_on_a_rotor(const Craft& craft, const Part& blade) {
  for (const Part* part = &blade; part->parent; part = &craft.parts[*part->parent]) {
    const PartType& holder = *craft.parts[*part->parent].type;
    if (holder.has<Servo>() && holder.figures<Servo>().kind == ServoKind::rotor) return true;
  }
  return false;
}

void move_gear(Craft& craft, double deployment) {
  for (Part& part : craft.parts) {
    if (part.type->figures<Wheel>().retracts) part.set_deployment(deployment);
  }
}

/// In N m: what its reaction wheels can give for the length of an entry, with some in hand.
double lasting_torque(const Craft& craft, const std::vector<bool>& is_shed) {
  constexpr double entry_duration = 600;  // s
  double torque = 0;
  double drain = 0;
  double charge = 0;
  for (std::size_t i = 0; i < is_shed.size(); ++i) {
    if (is_shed[i]) continue;
    const Part& part = craft.parts[i];
    const double share = part.state<ReactionWheel>().share();
    torque += part.type->figures<ReactionWheel>().torque.x * share;
    drain += part.type->figures<ReactionWheel>().charge_rate * share * entry_duration;
    for (const Tank& tank : part.tanks)
      charge += tank.resource == "ElectricCharge" ? tank.amount : 0;
  }
  return 0.6 * torque * (charge < drain ? charge / drain : 1);
}

/// The mean over its engines, by their thrust, for small angles.
double gimbal_arm_of(const Craft& craft, const std::vector<bool>& is_shed, Vec3 centre) {
  const Vec3 nose = craft.parts[craft.control].pose.rotation * Vec3{0, 0, 1};
  double moment = 0;
  double thrust = 1e-9;
  for (std::size_t i = 0; i < is_shed.size(); ++i) {
    const Part& part = craft.parts[i];
    if (is_shed[i] || !part.type->has<Engine>()) continue;
    const double range = part.type->figures<Gimbal>().range * part.state<Gimbal>().share();
    moment += part.engine().thrust * range * std::abs(dot(part.pose.position - centre, nose));
    thrust += part.engine().thrust;
  }
  return moment / thrust;
}

/// The lowest points of a craft, from its centre of mass in the vessel's axes.
struct Underside {
  std::vector<Vec3> wheels;
  std::vector<Vec3> hull;
};

Underside underside_of(const Craft& craft, const std::vector<bool>& is_shed, Vec3 centre) {
  const Rotation to_axes = craft.parts[craft.control].pose.rotation.inverse();
  const Footprint footprint(craft);
  Underside underside;
  for (const Footprint::Patch& patch : footprint.patches) {
    const Part& part = craft.parts[patch.part];
    if (is_shed[patch.part] || part.type->figures<Wheel>().is_leg) continue;
    const double sag = part.type->figures<Wheel>().travel / 2;
    for (const Knob& knob : footprint.knobs_of(patch)) {
      (is_landing_gear(craft, part) ? underside.wheels : underside.hull)
          .push_back(to_axes * (knob.centre - centre) + Vec3{0, knob.radius - sag, 0});
    }
  }
  return underside;
}

/// From the side, it stands on the two wheels whose line passes lowest under its centre of mass,
/// and rotates about the rear one.
void measure_gear(Aircraft& aircraft, const Underside& underside) {
  if (underside.wheels.empty()) return;
  Vec3 pivot = std::ranges::min(underside.wheels, {}, &Vec3::z);
  for (const Vec3 rear : underside.wheels) {
    for (const Vec3 front : underside.wheels) {
      if (rear.z >= 0 || front.z < 0) continue;
      const double slope = (front.y - rear.y) / (front.z - rear.z);
      if (rear.y - slope * rear.z <= aircraft.gear_height) continue;
      aircraft.gear_height = rear.y - slope * rear.z;
      aircraft.stance = elementary::atan2(slope, 1);
      pivot = rear;
    }
  }
  aircraft.gear_height = pivot.y;
  aircraft.tail_heaviness = pivot.z;
  aircraft.tail_strike = pi / 2;
  for (const Vec3 point : underside.hull) {
    if (point.z < pivot.z)
      aircraft.tail_strike =
          std::min(aircraft.tail_strike, elementary::atan2(pivot.y - point.y, pivot.z - point.z));
  }
}

/// Whether the stroke that it keeps in hand leaves it too little lift to turn, at an ordinary speed
/// in ordinary air.
bool is_short_of_trim(const Aircraft& aircraft) {
  constexpr double mach = 0.45;
  constexpr double pressure = 14e3;       // Pa
  constexpr double turning = 1.3 * 9.81;  // m/s2
  const PolarCurve curve = aircraft.polar.at(mach);
  const double limit = aircraft.trim_limit(curve, pressure);
  return limit < to_radians(10) && curve.at(limit).lift * pressure < aircraft.mass * turning;
}

}  // namespace

double Aircraft::trim_limit(const PolarCurve& curve, double dynamic_pressure, double thrust) const {
  constexpr double gimbal_share = 0.6;  // the rest is kept in hand
  const double torque = pitch_torque + gimbal_share * gimbal_arm * thrust;
  return curve.trim_limit(torque / std::max(dynamic_pressure, 1e-6));
}

double Aircraft::dive_limit(const PolarCurve& curve, double dynamic_pressure) const {
  return curve.dive_limit(pitch_torque / std::max(dynamic_pressure, 1e-6));
}

double Aircraft::ground_attack() const {
  const double margin = std::min(to_radians(2), tail_strike / 4);
  return std::clamp(std::max(tail_strike - margin, stance), to_radians(2), to_radians(14));
}

double Aircraft::level_speed(const Air& air, double gravity, double attack) const {
  constexpr int samples = 100;
  for (int i = 1; i <= samples; ++i) {
    const double mach = static_cast<double>(i) / samples;
    const double speed = mach * air.speed_of_sound;
    const double pressure = air.density * speed * speed / 2;
    const PolarCurve curve = polar.at(mach);
    if (curve.at(std::min(attack, trim_limit(curve, pressure))).lift * pressure >= mass * gravity)
      return speed;
  }
  return infinity;
}

bool is_landing_gear(const Craft& craft, const Part& part) {
  const Vec3 roof = craft.parts[craft.control].pose.rotation * Vec3{0, -1, 0};
  return part.type->has<Wheel>() && !part.type->figures<Wheel>().is_leg &&
         dot(part.pose.rotation * Vec3{0, 0, 1}, roof) > 0.3;
}

Aircraft survey_aircraft(Craft craft, int shed_stage) {
  const std::vector<int> drops = drop_stages(craft);
  std::vector<bool> is_shed = grounded_parts(craft);
  Aircraft aircraft;
  MassProperties whole;
  for (std::size_t i = 0; i < drops.size(); ++i) {
    Part& part = craft.parts[i];
    is_shed[i] = is_shed[i] || drops[i] >= shed_stage;
    if (is_shed[i]) continue;
    whole += mass_properties(part);
    if (part.type->has<Bay>() || part.type->figures<Generator>().retracts) part.set_deployment(0);
    if (const auto& wheel = part.type->figures<Wheel>(); is_landing_gear(craft, part))
      aircraft.brake_force +=
          wheel.brake_torque * part.state<Wheel>().brake / std::max(wheel.radius, 0.01);
  }
  aircraft.mass = whole.mass;
  aircraft.pitch_torque = lasting_torque(craft, is_shed);
  aircraft.gimbal_arm = gimbal_arm_of(craft, is_shed, whole.centre);
  move_gear(craft, 1);
  measure_gear(aircraft, underside_of(craft, is_shed, whole.centre));
  move_gear(craft, 0);
  std::vector<bool> left_out = shielded_parts(craft);
  for (std::size_t i = 0; i < left_out.size(); ++i)
    left_out[i] = left_out[i] || is_shed[i] || is_on_a_rotor(craft, craft.parts[i]);
  aircraft.polar = measure_polar(craft, left_out, whole.centre, {});
  if (is_short_of_trim(aircraft))
    aircraft.polar = measure_polar(std::move(craft), left_out, whole.centre, {1, 0.85});
  return aircraft;
}

}  // namespace periapse::aeroplane
