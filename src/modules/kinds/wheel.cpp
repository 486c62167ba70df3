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
void follow_sliders(Wheel::State& state) {
  state.friction = state.tunes_friction ? 1 : state.friction_slider;
  state.motor = state.tunes_motor ? 1 : state.motor_slider;
  state.spring = state.tunes_suspension ? 1 : state.spring_slider;
  state.damper = state.tunes_suspension ? 1 : state.damper_slider;
}

void read_wheel_settings(Config module, Part& part, ModuleIndex place) {
  Wheel::State& state = part.state<Wheel>(place);
  // Before the game tuned suspensions by itself, their sliders always counted.
  if (module.find("springTweakable") != nullptr && module.find("autoSpringDamper") == nullptr) {
    state.tunes_suspension = false;
    follow_sliders(state);
  }
  const double range = to_degrees(part.type->at<Wheel>(place).steering_range);
  if (module.find("angleTweakable") != nullptr && range > 0)
    state.steering = std::clamp(module.number("angleTweakable", range) / range, 0.0, 1.0);
}

ksp::SavedKeys write_wheel_settings(Config module, const Part& part, ModuleIndex place) {
  if (!module.text("name").ends_with("Steering")) return {};
  const double range = to_degrees(part.type->at<Wheel>(place).steering_range);
  return {{"angleTweakable", range * part.state<Wheel>(place).steering}};
}

/// A slider, or the switch that overrules it.
template <auto Member>
ModuleField tuning_field(ModuleField field) {
  field.set = [](Part& part, ModuleIndex place, double value) {
    Wheel::State& state = part.state<Wheel>(place);
    state.*Member = static_cast<std::remove_reference_t<decltype(state.*Member)>>(value);
    follow_sliders(state);
  };
  return state_field<Member>(field);
}

/// The figure that counts. To change it is to move its slider and turn the tuning off.
template <auto Tuned, auto Slider, auto Tunes>
ModuleField tuned_field(std::string_view name) {
  return state_field<Tuned>({.name = name, .set = [](Part& part, ModuleIndex place, double value) {
                               Wheel::State& state = part.state<Wheel>(place);
                               if (value == state.*Tuned) return;
                               if (state.*Tunes && Tunes == &Wheel::State::tunes_suspension)
                                 state.spring_slider = state.damper_slider = 1;
                               state.*Tuned = state.*Slider = value;
                               state.*Tunes = false;
                             }});
}

std::vector<ModuleField> wheel_fields() {
  using Own = Wheel::State;
  return {
      ranged(0.01, 10,
             tuned_field<&Own::friction, &Own::friction_slider, &Own::tunes_friction>("friction")),
      ranged(0.01, 10,
             tuned_field<&Own::spring, &Own::spring_slider, &Own::tunes_suspension>("spring")),
      ranged(0.01, 10,
             tuned_field<&Own::damper, &Own::damper_slider, &Own::tunes_suspension>("damper")),
      ranged(0, 2, state_field<&Own::brake>({"brake", Stale::nothing, "brakeTweakable", 100})),
      state_field<&Own::steering>({"steering"}),
      tuned_field<&Own::motor, &Own::motor_slider, &Own::tunes_motor>("motor"),
      state_field<&Own::steers>({"steers", Stale::nothing, "steeringEnabled"}),
      state_field<&Own::is_steering_inverted>(
          {"is_steering_inverted", Stale::nothing, "steeringInvert"}),
      state_field<&Own::is_driven>({"is_driven", Stale::nothing, "motorEnabled"}),
      state_field<&Own::is_motor_inverted>({"is_motor_inverted", Stale::nothing, "motorInverted"}),
      state_field<&Own::is_damaged>({"is_damaged", Stale::nothing, "isDamaged"}),
      tuning_field<&Own::tunes_friction>({"tunes_friction", Stale::nothing, "autoFriction"}),
      ranged(0.01, 10,
             tuning_field<&Own::friction_slider>(
                 {"friction_slider", Stale::nothing, "frictionMultiplier"})),
      tuning_field<&Own::tunes_motor>({"tunes_motor", Stale::nothing, "autoTorque"}),
      tuning_field<&Own::motor_slider>({"motor_slider", Stale::nothing, "driveLimiter", 100}),
      tuning_field<&Own::tunes_suspension>(
          {"tunes_suspension", Stale::nothing, "autoSpringDamper"}),
      ranged(
          0.01, 10,
          tuning_field<&Own::spring_slider>({"spring_slider", Stale::nothing, "springTweakable"})),
      ranged(
          0.01, 10,
          tuning_field<&Own::damper_slider>({"damper_slider", Stale::nothing, "damperTweakable"}))};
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
                  {"toggle_motor", "is_driven", {}, {"MotorToggle"}},
                  {"drive", "is_driven", 1, {"MotorEnable"}},
                  {"freewheel", "is_driven", 0, {"MotorDisable"}},
                  {"toggle_friction_tuning", "tunes_friction", {}, {"ActAutoFrictionToggle"}},
                  {"toggle_motor_tuning", "tunes_motor", {}, {"ActAutoTorqueToggle"}}};
  kind.read_saved = read_wheel_settings;
  kind.write_saved = write_wheel_settings;
  return kind;
}

}  // namespace periapse
