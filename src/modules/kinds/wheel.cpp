// A wheel or a leg. It meets the ground in flight/touchdown.cpp.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList wheel_figures(Wheel& it) {
  return {{"is_leg", &it.is_leg},
          {"retracts", &it.retracts},
          {"contact", &it.contact},
          {"radius", &it.radius, Rule::not_negative},
          {"travel", &it.travel, Rule::not_negative},
          {"spring_ratio", &it.spring_ratio, Rule::not_negative},
          {"damper_ratio", &it.damper_ratio, Rule::not_negative},
          {"steering_range", degrees(it.steering_range)},
          {"brake_torque", &it.brake_torque, Rule::not_negative},
          {"motor_torque", &it.motor_torque, Rule::not_negative},
          {"top_speed", &it.top_speed, Rule::not_negative}};
}

std::optional<Wheel> read_wheel(Config module, Config part) {
  Wheel wheel;
  wheel.is_leg = module.text("wheelType") == "LEG";
  wheel.retracts = ksp::find_module(part, {"ModuleWheelDeployment"}) != nullptr;
  wheel.radius = module.number("radius", 0.2);
  if (const ksp::ConfigNode* suspension = ksp::find_module(part, {"ModuleWheelSuspension"})) {
    wheel.travel = suspension->number("suspensionDistance", 0);
    wheel.spring_ratio = suspension->number("springRatio", 0);
    wheel.damper_ratio = suspension->number("damperRatio", 0);
  }
  if (const ksp::ConfigNode* steering = ksp::find_module(part, {"ModuleWheelSteering"})) {
    const KeyCurve by_speed = ksp::read_curve(*steering, "steeringCurve");
    wheel.steering_range =
        to_radians(steering->number("steeringRange", by_speed.keys.empty() ? 30 : by_speed(0)));
  }
  if (const ksp::ConfigNode* brakes = ksp::find_module(part, {"ModuleWheelBrakes"}))
    wheel.brake_torque = ksp::kilo(brakes->number("maxBrakeTorque", 0));
  if (const ksp::ConfigNode* motor =
          ksp::find_module(part, {"ModuleWheelMotor", "ModuleWheelMotorSteering"})) {
    wheel.motor_torque = ksp::kilo(ksp::read_curve(*motor, "torqueCurve")(0));
    wheel.top_speed = motor->number("wheelSpeedMax", 0);
  }
  return wheel;
}

}  // namespace

template <>
Behaviour declare<Wheel>() {
  Behaviour kind = make_kind<Wheel>(wheel_figures, read_wheel);
  kind.game_modules = {"ModuleWheelBase"};
  return kind;
}

}  // namespace periapse
