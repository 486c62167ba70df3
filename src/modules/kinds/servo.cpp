// A hinge, a rotation servo, a piston or a rotor. The flight moves them all together, in `Drives`.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

constexpr double furthest = 1e6;  // degrees or m; and a second

constexpr Words<4> servo_modules = {"ModuleRoboticServoHinge", "ModuleRoboticRotationServo",
                                    "ModuleRoboticServoPiston", "ModuleRoboticServoRotor"};

FigureList servo_figures(Servo& it) {
  return {{"kind", &it.kind},
          {"axis", &it.axis, Rule::direction},
          {"low", &it.low},
          {"high", &it.high},
          {"rest", &it.rest},
          {"top_speed", &it.top_speed},
          {"output", &it.output},
          {"brake_torque", &it.brake_torque, Rule::not_negative},
          {"inputs", &it.inputs},
          {"needs_oxygen", &it.needs_oxygen},
          {"head_colliders", &it.head_colliders}};
}

/// A pair of numbers, which a save puts in brackets.
std::pair<double, double> read_limits(Config module, std::string_view key,
                                      std::pair<double, double> usual) {
  const ksp::ConfigValue* value = module.find(key);
  if (value == nullptr) return usual;
  std::string_view text = value->text;
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const std::vector<double> pair = ksp::ConfigValue{value->key, text, value->origin}.numbers(2);
  return std::minmax(
      {std::clamp(pair[0], -furthest, furthest), std::clamp(pair[1], -furthest, furthest)});
}

/// The game's rule for the cost is not published; this is the product that its keys suggest.
void read_motor_inputs(Config module, Servo& servo) {
  const double scale = servo.output / 1000 * module.number("baseResourceConsumptionRate", 0) /
                       std::max(module.number("efficiency", 1), 0.01);
  for (const ksp::ConfigNode* input : module.children_named("RESOURCE")) {
    if (input->text("name") == "IntakeAir") {
      servo.needs_oxygen = true;
    } else {
      servo.inputs.push_back(
          {std::string(input->get("name").text), ksp::scaled(input->number("rate", 0), scale)});
    }
  }
}

std::optional<Servo> read_servo(Config module, Config /*part*/) {
  Servo servo;
  servo.kind = static_cast<ServoKind>(std::ranges::find(servo_modules, module.text("name")) -
                                      servo_modules.begin());
  const std::string_view axis = module.text("mainAxis", "Z");
  // A turn in the game's left-handed axes goes the other way in ours.
  servo.axis = ksp::from_game(axis == "X" ? 1 : 0, axis == "Y" ? 1 : 0, axis == "Z" ? 1 : 0) *
               (servo.kind == ServoKind::piston ? 1 : -1);
  std::tie(servo.low, servo.high) = read_limits(module, "hardMinMaxLimits", {-180, 180});
  servo.rest = module.number("modelInitialAngle", 0);
  servo.top_speed = read_limits(module, "traverseVelocityLimits", {0, 180}).second;
  servo.output = ksp::kilo(module.number("maxMotorOutput", 0));
  servo.brake_torque = ksp::kilo(module.number("brakeTorque", 0));
  read_motor_inputs(module, servo);
  for (const std::string_view name : split(module.text("servoSrfMeshNames"), ","))
    servo.head_colliders.emplace_back(name);
  return servo;
}

const char* servo_fault(const PartType& type, ModuleIndex place) {
  const auto& servo = type.at<Servo>(place);
  if (!(-furthest <= servo.low && servo.low <= servo.rest && servo.rest <= servo.high &&
        servo.high <= furthest))
    return "its servo's rest must lie between its low and its high, which are within 1,000,000";
  if (!(servo.top_speed > 0 && servo.top_speed <= 1e4))
    return "its servo's top_speed must be above 0, and at most 10,000";
  if (!(servo.output > 0 && servo.output <= 1e15)) return "its servo needs an output above 0";
  if (!(length(servo.axis) > 0)) return "its servo needs an axis";
  return fault_in_rates(servo.inputs);
}

/// A rotor is still until it is given a speed.
void start_servo(Part& part, ModuleIndex place) {
  const auto& servo = part.type->at<Servo>(place);
  Servo::State& state = part.state<Servo>(place);
  state.position = state.target = servo.rest;
  state.low = servo.low;
  state.high = servo.high;
  state.speed = servo.top_speed / 2;
}

/// A file has its parts where the servo has put them, which is taken to be at its target.
void read_saved_servo(Config module, Part& part, ModuleIndex place) {
  const auto& servo = part.type->at<Servo>(place);
  Servo::State& state = part.state<Servo>(place);
  const bool is_inverted = module.flag("inverted", false);
  if (!module.flag("servoIsMotorized", true)) state.motor_size = 0;
  if (servo.kind == ServoKind::rotor) {
    state.is_reversed = module.flag("rotateCounterClockwise", false) != is_inverted;
    // As in the game, it waits for its vessel to be flown. A craft file is flown at once.
    state.is_stalled = true;
    return;
  }
  std::tie(state.low, state.high) = read_limits(
      module, servo.kind == ServoKind::piston ? "softMinMaxExtension" : "softMinMaxAngles",
      {state.low, state.high});
  state.is_inverted = is_inverted;
  state.position = state.target = std::clamp(state.target, state.low, state.high);
}

/// The pose of the moving half, which the file gives for the position that it was saved at.
void add_head_pose(ksp::SavedKeys& keys, Config module, const Servo& servo, double travel) {
  const ksp::ConfigValue* position = module.find("servoTransformPosition");
  const ksp::ConfigValue* rotation = module.find("servoTransformRotation");
  if (position == nullptr || rotation == nullptr || travel == 0) return;
  const Vec3 step = normalized(servo.axis) * (travel * servo.unit());
  const Rotation turn = ksp::read_rotation(*rotation);
  if (servo.kind == ServoKind::piston) {
    keys.emplace_back("servoTransformPosition", ksp::read_vector(*position) + turn * step);
  } else {
    keys.emplace_back("servoTransformRotation", turn * Rotation::about(step));
  }
}

/// The parts must be where the target says, so one that is on its way stops where it is.
ksp::SavedKeys write_saved_servo(Config module, const Part& part, ModuleIndex place) {
  const auto& servo = part.type->at<Servo>(place);
  const Servo::State& state = part.state<Servo>(place);
  const bool is_inverted = module.flag("inverted", false);
  const bool slides = servo.kind == ServoKind::piston;
  const std::string_view target = slides ? "targetExtension" : "targetAngle";
  ksp::SavedKeys keys;
  if (servo.kind == ServoKind::rotor) {
    keys = {{"rotateCounterClockwise", state.is_reversed != is_inverted}};
  } else {
    keys = {{target, state.position},
            {slides ? "softMinMaxExtension" : "softMinMaxAngles",
             fmt::format("({}, {})", ksp::spell(state.low), ksp::spell(state.high))}};
  }
  const double travel = state.position - module.number(target, servo.rest);
  add_head_pose(keys, module, servo, state.is_inverted ? -travel : travel);
  return keys;
}

/// Any new setting is worth another try of a motor that has stalled.
template <auto Member>
ModuleField setting(ModuleField field) {
  field.stale = Stale::motion;
  field.set = [](Part& part, ModuleIndex place, double value) {
    Servo::State& state = part.state<Servo>(place);
    state.*Member = static_cast<std::remove_reference_t<decltype(state.*Member)>>(value);
    state.is_stalled = state.is_steady = false;
  };
  return state_field<Member>(field);
}

/// For the actions that send it to either end.
ModuleField end_field() {
  return {.name = "is_at_high",
          .stale = Stale::motion,
          .access = Access::hidden,
          .get =
              [](const Part& part, ModuleIndex place) {
                const Servo::State& state = part.state<Servo>(place);
                return state.high > state.low
                           ? std::clamp((state.target - state.low) / (state.high - state.low), 0.0,
                                        1.0)
                           : 0;
              },
          .set =
              [](Part& part, ModuleIndex place, double value) {
                const Servo::State& state = part.state<Servo>(place);
                part.set(Servo::kind_name, "target", value > 0 ? state.high : state.low);
              }};
}

void mirror_rotor(Part& part, ModuleIndex place, double value) {
  Servo::State& state = part.state<Servo>(place);
  if (part.type->at<Servo>(place).kind == ServoKind::rotor && state.is_mirrored != (value > 0))
    part.set(Servo::kind_name, "is_reversed", state.is_reversed ? 0 : 1);
  state.is_mirrored = value > 0;
}

std::vector<ModuleField> servo_fields() {
  using Own = Servo::State;
  const auto wide = [](const ModuleField& field) { return ranged(-furthest, furthest, field); };
  return {
      wide(setting<&Own::target>(
          {.name = "target", .game_name = "targetAngle", .game_alias = "targetExtension"})),
      ranged(0, furthest, setting<&Own::speed>({.name = "speed", .game_name = "traverseVelocity"})),
      ranged(0, furthest, setting<&Own::rpm>({.name = "rpm", .game_name = "rpmLimit"})),
      wide(setting<&Own::low>({"low"})),
      wide(setting<&Own::high>({"high"})),
      setting<&Own::motor_size>(
          {.name = "motor_size", .game_name = "servoMotorSize", .game_scale = 100}),
      setting<&Own::motor_limit>(
          {.name = "motor_limit", .game_name = "servoMotorLimit", .game_scale = 100}),
      ranged(0, 2,
             setting<&Own::brake>(
                 {.name = "brake", .game_name = "brakePercentage", .game_scale = 100})),
      setting<&Own::is_engaged>({.name = "is_engaged", .game_name = "servoMotorIsEngaged"}),
      setting<&Own::is_locked>({.name = "is_locked", .game_name = "servoIsLocked"}),
      setting<&Own::is_reversed>({"is_reversed"}),
      wide(state_field<&Own::position>({.name = "position", .access = Access::reading})),
      wide(state_field<&Own::velocity>({.name = "velocity", .access = Access::reading})),
      state_field<&Own::effort>({.name = "effort", .access = Access::reading}),
      state_field<&Own::is_stalled>({.name = "is_stalled", .access = Access::reading}),
      state_field<&Own::supply>({.name = "supply", .access = Access::hidden}),
      ranged(-1e30, 1e30,
             state_field<&Own::ground_load>({.name = "ground_load", .access = Access::hidden})),
      state_field<&Own::is_inverted>({.name = "is_inverted", .access = Access::hidden}),
      state_field<&Own::is_steady>({.name = "is_steady", .access = Access::hidden}),
      end_field(),
      state_field<&Own::is_mirrored>({.name = "is_mirrored",
                                      .stale = Stale::motion,
                                      .game_name = "inverted",
                                      .set = mirror_rotor})};
}

}  // namespace

template <>
Behaviour declare<Servo>() {
  Behaviour kind = make_kind<Servo>(servo_figures, read_servo);
  kind.game_modules = {servo_modules.begin(), servo_modules.end()};
  kind.game_name = [](const PartType& type, ModuleIndex place) {
    return servo_modules.at(static_cast<std::size_t>(type.at<Servo>(place).kind));
  };
  kind.fields = servo_fields();
  kind.actions = {{"toggle",
                   "is_at_high",
                   {},
                   {"ToggleHingeAction", "ToggleServoAction", "TogglePistonAction"}},
                  {"to_high", "is_at_high", 1, {"MaximumAngleAction", "ExtendPistonAction"}},
                  {"to_low", "is_at_high", 0, {"MinimumAngleAction", "RetractPistonAction"}},
                  {"toggle_lock", "is_locked", {}, {"ToggleServoLockedAction"}},
                  {"lock", "is_locked", 1, {"ServoEngageLockAction"}},
                  {"unlock", "is_locked", 0, {"ServoDisgageLockAction"}},
                  {"toggle_motor",
                   "is_engaged",
                   {},
                   {"ToggleMotorAction", "MotorPowerAction", "MotorOnOffAction"}},
                  {"engage", "is_engaged", 1, {"MotorOnAction"}},
                  {"disengage", "is_engaged", 0, {"MotorOffAction"}},
                  {"reverse", "is_reversed", {}, {"MotorDirectionAction"}}};
  kind.main_action = "toggle";
  kind.fault = servo_fault;
  kind.start = start_servo;
  kind.read_saved = read_saved_servo;
  kind.write_saved = write_saved_servo;
  kind.needs_step = [](const Part& part, ModuleIndex place) {
    const Servo::State& state = part.state<Servo>(place);
    return state.velocity != 0 || (state.is_free() && !state.is_locked) ||
           is_driven(part.type->at<Servo>(place), state);
  };
  kind.is_busy = [](const Part& part, ModuleIndex place) {
    const Servo::State& state = part.state<Servo>(place);
    return state.velocity != 0 ? !state.is_steady
                               : !state.is_stalled && is_driven(part.type->at<Servo>(place), state);
  };
  kind.recipe = [](const Part& part, ModuleIndex place, const Workplace& /*workplace*/) {
    const double effort = part.state<Servo>(place).effort;
    return effort > 0 && is_driven(part.type->at<Servo>(place), part.state<Servo>(place))
               ? std::optional(Recipe{.inputs = part.type->at<Servo>(place).inputs, .pace = effort})
               : std::nullopt;
  };
  kind.note_level = [](Part& part, ModuleIndex place, double level, double /*output*/) {
    part.state<Servo>(place).supply = level;
  };
  return kind;
}

std::pair<double, double> stops_of(const Servo& servo, const Servo::State& state) {
  // A file may let a rotation servo go the whole way round.
  const double slack = servo.kind == ServoKind::rotation ? furthest : 0;
  const double low = std::clamp(state.low, servo.low - slack, servo.high + slack);
  return {low, std::clamp(state.high, low, servo.high + slack)};
}

bool is_driven(const Servo& servo, const Servo::State& state) {
  if (state.is_locked || state.is_free()) return false;
  if (servo.kind == ServoKind::rotor) return state.rpm > 0;
  const auto [low, high] = stops_of(servo, state);
  return state.speed > 0 && state.position != std::clamp(state.target, low, high);
}

}  // namespace periapse
