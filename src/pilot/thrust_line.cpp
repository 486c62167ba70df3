#include "pilot/thrust_line.hpp"

#include <algorithm>
#include <vector>

#include "core/elementary.hpp"
#include "flight/mixing.hpp"
#include "periapse/observation.hpp"

namespace periapse {
namespace {

Vec3 magnitudes_of(Vec3 vector) {
  return {std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)};
}

/// Of engines at full throttle, in the vessel's axes.
struct EngineLoad {
  Vec3 force;    // N
  Vec3 torque;   // N m, with the gimbals centred
  Vec3 gimbals;  // N m that they can add or take away, on each axis

  void add(const Part& part, double thrust, const Balance& balance) {
    const Engine& engine = part.type->figures<Engine>();
    const Vec3 position = part.pose * engine.position;
    const Vec3 direction = part.pose.rotation * engine.direction;
    force += balance.to_axes * direction * thrust;
    torque += balance.torque_of(position, direction * thrust);
    if (!part.type->has<Gimbal>()) return;
    const Gimbal::State gimbal = part.state<Gimbal>();
    const double swing = thrust * part.type->figures<Gimbal>().range * gimbal.share();
    const Vec3 side = part.pose.rotation * any_perpendicular(engine.direction) * swing;
    const Vec3 one = balance.torque_of(position, side);
    const Vec3 other = balance.torque_of(position, cross(direction, side));
    const Vec3 square = times(one, one) + times(other, other);
    gimbals +=
        times({std::sqrt(square.x), std::sqrt(square.y), std::sqrt(square.z)}, gimbal.axes());
  }
};

/// A solid motor that waits for its stage may be only a separator, and is left out.
std::vector<EngineReading> engines_to_burn(const Craft& craft, std::vector<EngineReading> engines) {
  std::erase_if(engines, [&](const EngineReading& engine) {
    const Part& part = craft.parts[engine.part];
    const bool is_to_come = part.stage >= 0 && part.stage < craft.stages_left &&
                            part.type->figures<Engine>().kind != EngineKind::solid;
    return !engine.has_fuel || engine.available_thrust == 0 || !(engine.is_lit || is_to_come);
  });
  const auto turn_of = [&](const EngineReading& engine) {
    return engine.is_lit ? craft.stages_left : craft.parts[engine.part].stage;
  };
  int first = 0;
  for (const EngineReading& engine : engines) first = std::max(first, turn_of(engine));
  std::erase_if(engines, [&](const EngineReading& engine) { return turn_of(engine) != first; });
  return engines;
}

/// In N m, from all but the gimbals. A burn switches RCS on if the wheels are feeble.
Vec3 holding_torque(const Cockpit& cockpit, const ActuatorReadings& readings) {
  Vec3 torque = readings.wheel_torque + readings.surface_torque + readings.thruster_torque;
  if (cockpit.controls.rcs || cockpit.can_turn()) return torque;
  for (const NozzleReading& nozzle : readings.nozzles) {
    if (std::ranges::count(readings.fuelled_thrusters, nozzle.part) == 0) continue;
    const Part& part = cockpit.craft().parts[nozzle.part];
    const double thrust = part.type->figures<Rcs>().thrust * part.state<Rcs>().share();
    torque += times(cross(nozzle.arm, nozzle.direction), nozzle.mix) * (thrust / 2);
  }
  return torque;
}

/// The gimbals' torque grows with the throttle, as the engines' own does, and the rest does not.
/// So on each axis: throttle x (engines - gimbals) <= holding, with some of each kept to steer by.
double steerable_throttle(const EngineLoad& load, Vec3 holding) {
  constexpr double gimbal_share = 0.9;
  constexpr double holding_share = 0.6;
  constexpr double least_offset = 1e-3;  // m between the thrust and the centre of mass
  const Vec3 excess = magnitudes_of(load.torque) - load.gimbals * gimbal_share;
  double throttle = 1;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    if (excess.*axis > least_offset * length(load.force))
      throttle = std::min(throttle, holding_share * holding.*axis / excess.*axis);
  }
  return throttle;
}

}  // namespace

ThrustLine find_thrust_line(const Cockpit& cockpit) {
  constexpr double least_acceleration = 1e-3;  // m/s2 that is worth throttling down to
  const Craft& craft = cockpit.craft();
  const ActuatorReadings readings = read_actuators(cockpit.world, cockpit.vessel.id);
  const Balance balance{mass_properties(craft).centre,
                        craft.parts[craft.control].pose.rotation.inverse().matrix()};
  EngineLoad load;
  for (const EngineReading& engine : engines_to_burn(craft, readings.engines))
    load.add(craft.parts[engine.part], engine.available_thrust, balance);
  const double throttle = steerable_throttle(load, holding_torque(cockpit, readings));
  const bool is_of_use =
      throttle == 1 || throttle * length(load.force) >= least_acceleration * cockpit.gauges.mass;
  return {normalized(load.force, {0, 0, 1}), is_of_use ? throttle : 0};
}

double aim_thrust_line(Cockpit& cockpit, const ThrustLine& line, Vec3 direction) {
  if (line.is_forward()) return cockpit.aim_thrust(direction);
  const Vec3 nose = cockpit.gauges.nose;
  const Vec3 roof = cockpit.gauges.roof;
  const Vec3 push = cross(nose, roof) * line.axis.x - roof * line.axis.y + nose * line.axis.z;
  const Rotation turn = Rotation::between(push, direction);
  cockpit.controls.hold = Hold::direction;
  cockpit.controls.direction = normalized(turn * nose);
  cockpit.controls.roof = normalized(turn * roof);
  return elementary::angle_between(push, direction);
}

}  // namespace periapse
