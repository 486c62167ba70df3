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

/// A slider counts only where the game does not tune that setting by itself.
void read_wheel_settings(Config module, Part& part, ModuleIndex place) {
  Wheel::State& state = part.state<Wheel>(place);
  const auto slider = [&](std::string_view key) {
    return std::clamp(module.number(key, 1), 0.01, 10.0);
  };
  if (!module.flag("autoFriction", true)) state.friction = slider("frictionMultiplier");
  if (module.find("springTweakable") != nullptr && !module.flag("autoSpringDamper", false)) {
    state.spring = slider("springTweakable");
    state.damper = slider("damperTweakable");
  }
  if (!module.flag("autoTorque", true))
    state.motor = std::clamp(module.number("driveLimiter", 100) / 100, 0.0, 1.0);
  const double range = to_degrees(part.type->at<Wheel>(place).steering_range);
  if (module.find("angleTweakable") != nullptr && range > 0)
    state.steering = std::clamp(module.number("angleTweakable", range) / range, 0.0, 1.0);
}

/// The game stops tuning a setting once its slider has been moved.
ksp::SavedKeys write_wheel_settings(Config module, const Part& part, ModuleIndex place) {
  const Wheel::State& state = part.state<Wheel>(place);
  const std::string_view name = module.text("name");
  if (name == "ModuleWheelBase")
    return {{"autoFriction", state.friction == 1}, {"frictionMultiplier", state.friction}};
  if (name == "ModuleWheelSuspension") {
    if (state.spring == 1 && state.damper == 1) return {{"autoSpringDamper", true}};
    return {{"autoSpringDamper", false},
            {"springTweakable", state.spring},
            {"damperTweakable", state.damper}};
  }
  ksp::SavedKeys keys;
  if (name.starts_with("ModuleWheelMotor"))
    keys = {{"autoTorque", state.motor == 1}, {"driveLimiter", 100 * state.motor}};
  const double range = to_degrees(part.type->at<Wheel>(place).steering_range);
  if (name.ends_with("Steering")) keys.emplace_back("angleTweakable", range * state.steering);
  return keys;
}

std::vector<ModuleField> wheel_fields() {
  using Own = Wheel::State;
  return {
      ranged(0.01, 10, state_field<&Own::friction>({"friction"})),
      ranged(0.01, 10, state_field<&Own::spring>({"spring"})),
      ranged(0.01, 10, state_field<&Own::damper>({"damper"})),
      ranged(0, 2, state_field<&Own::brake>({"brake", Stale::nothing, "brakeTweakable", 100})),
      state_field<&Own::steering>({"steering"}),
      state_field<&Own::motor>({"motor"}),
      state_field<&Own::steers>({"steers", Stale::nothing, "steeringEnabled"}),
      state_field<&Own::is_steering_inverted>(
          {"is_steering_inverted", Stale::nothing, "steeringInvert"}),
      state_field<&Own::is_driven>({"is_driven", Stale::nothing, "motorEnabled"}),
      state_field<&Own::is_motor_inverted>({"is_motor_inverted", Stale::nothing, "motorInverted"}),
      state_field<&Own::is_damaged>({"is_damaged", Stale::nothing, "isDamaged"})};
}

}  // namespace

template <>
Behaviour declare<Wheel>() {
  Behaviour kind = make_kind<Wheel>(wheel_figures, read_wheel);
  kind.game_modules = {"ModuleWheelBase"};
  kind.game_helpers = {"ModuleWheelSuspension", "ModuleWheelSteering", "ModuleWheelBrakes",
                       "ModuleWheelMotor*", "ModuleWheelDamage"};
  kind.fields = wheel_fields();
  kind.actions = {{"toggle_steering", "steers", {}, {"SteeringToggle"}},
                  {"toggle_motor", "is_driven", {}, {"MotorToggle"}}};
  kind.read_saved = read_wheel_settings;
  kind.write_saved = write_wheel_settings;
  return kind;
}

}  // namespace periapse
