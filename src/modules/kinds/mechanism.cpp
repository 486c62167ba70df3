// Doors, legs, panels and airbrakes, which move kinematically from one end to the other.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

constexpr double stroke_time = 2;  // s; the game keeps each part's in its model

bool can_move(const PartType& type) {
  const auto is_deployed = [](const DragCube& cube) { return cube.deployment > 0; };
  return !type.has<Parachute>() &&
         (type.has<Bay>() || type.has<Drill>() || type.figures<Engine>().has_reverser ||
          type.figures<Wheel>().retracts || type.figures<Generator>().retracts ||
          type.figures<Wing>().range > 0 || has_joint(type.shapes, Channel::deployment) ||
          std::ranges::any_of(type.cubes, is_deployed));
}

/// What a mechanism is called, by what it moves.
struct Style {
  std::string_view game_name;
  std::string_view group = {};
};

Style styled(const PartType& type) {
  const auto& generator = type.figures<Generator>();
  if (type.figures<Wheel>().retracts) return {"ModuleWheelDeployment", "gear"};
  if (generator.retracts || generator.is_solar)
    return {"ModuleDeployableSolarPanel", generator.retracts ? "solar" : ""};
  if (type.has<Bay>()) return {"ModuleAnimateGeneric", "bays"};
  if (type.has<Wing>()) return {"", type.figures<Wing>().curves == "SpeedBrake" ? "brakes" : ""};
  if (type.has<Antenna>() && !type.figures<Antenna>().is_internal)
    return {"ModuleDeployableAntenna"};
  if (type.has<Radiator>()) return {"ModuleDeployableRadiator"};
  if (type.has<Drill>()) return {"ModuleAnimationGroup"};
  return {"ModuleAnimateGeneric"};
}

double deployment_in_clip(Config animation, const PartType& type) {
  const double time = std::clamp(animation.number("animTime", 0), 0.0, 1.0);
  return stows_at_clip_end(type) ? 1 - time : time;
}

void read_saved_pose(Config module, Part& part, ModuleIndex /*place*/) {
  const std::string_view name = module.text("name");
  const auto set_out = [&](bool is_out) { part.set_deployment(is_out ? 1 : 0); };
  if (name == "ModuleWheelDeployment") set_out(!module.text("stateString").starts_with("Retract"));
  if (name.starts_with("ModuleDeployable"))
    set_out(module.text("deployState", module.text("stateString")) == "EXTENDED");
  if (name == "ModuleAnimationGroup" || name == "ModuleServiceModule")
    set_out(module.flag("isDeployed", false));
  if (name == "RetractableLadder") set_out(module.text("StateName") == "Extended");
  if (name == "ModuleAnimateGeneric") part.set_deployment(deployment_in_clip(module, *part.type));
}

/// One that is moving is saved where it is going.
ksp::SavedKeys write_saved_pose(Config module, const Part& part, ModuleIndex place) {
  const std::string_view name = module.text("name");
  const bool is_out = part.is_deployed();
  if (name == "ModuleWheelDeployment")
    return {{"stateString", is_out ? "Deployed" : "Retracted"}, {"position", is_out ? 1 : 0}};
  if (name.starts_with("ModuleDeployable") && !part.state<Appendage>().is_broken)
    return {{"deployState", is_out ? "EXTENDED" : "RETRACTED"}};
  if (name == "ModuleAnimationGroup" || name == "ModuleServiceModule")
    return {{"isDeployed", is_out}};
  if (name == "RetractableLadder") return {{"StateName", is_out ? "Extended" : "Retracted"}};
  if (name.ends_with("Surface")) return {{"deploy", is_out}};
  if (name != "ModuleAnimateGeneric") return {};
  const double goal = part.state<Mechanism>(place).goal;
  const double time = stows_at_clip_end(*part.type) ? 1 - goal : goal;
  return {{"animSwitch", time < 0.5}, {"animTime", time}};
}

const char* refusal_to_move(const Part& part, ModuleIndex /*place*/, double value,
                            bool is_shielded) {
  if (value > 0 && part.state<Appendage>().is_broken) return "the part is broken";
  if (value < part.deployment() && part.type->figures<Appendage>().is_one_way)
    return "the part cannot be stowed again";
  return refusal_if_shielded(value, is_shielded);
}

void move_toward_goal(Part& part, ModuleIndex place, SlowStep& now) {
  auto& [deployment, goal] = part.state<Mechanism>(place);
  const double stroke = now.duration / stroke_time;
  const bool arrives = std::abs(goal - deployment) <= stroke * (1 + 1e-9);
  deployment = arrives ? goal : deployment + std::copysign(stroke, goal - deployment);
}

}  // namespace

template <>
Behaviour declare<Mechanism>() {
  Behaviour kind = make_kind<Mechanism>();

  kind.game_helpers = {"ModuleAnimateGeneric",  "ModuleAnimationGroup", "ModuleDeployable*",
                       "ModuleWheelDeployment", "ModuleLanding*",       "RetractableLadder",
                       "ModuleControlSurface",  "ModuleAeroSurface",    "ModuleServiceModule"};
  kind.game_name = [](const PartType& type, ModuleIndex) { return styled(type).game_name; };
  kind.is_implied = can_move;
  kind.fields = {state_field<&Mechanism::State::goal>(
                     {.name = "goal", .stale = Stale::motion, .refusal = refusal_to_move}),
                 state_field<&Mechanism::State::deployment>(
                     {.name = "deployment", .access = Access::reading})};
  kind.actions = {
      {"toggle",
       "goal",
       {},
       {"ToggleAction", "OnAction", "ActionToggle*", "ExtendPanelsAction", "ToggleModuleAction"}},
      {"extend", "goal", 1, {"ExtendAction", "ActionExtend", "LowerAction", "DeployModuleAction"}},
      {"retract",
       "goal",
       0,
       {"RetractAction", "ActionRetract", "RaiseAction", "RetractModuleAction"}}};
  kind.main_action = "toggle";
  kind.built_in_group = [](const Part& part, ModuleIndex) { return styled(*part.type).group; };
  kind.start = [](Part& part, ModuleIndex) {
    part.set_deployment(part.type->has<Wheel>() ? 1 : 0);
  };
  kind.read_saved = read_saved_pose;
  kind.write_saved = write_saved_pose;
  kind.needs_step = kind.is_busy = [](const Part& part, ModuleIndex) { return part.is_moving(); };
  kind.step = move_toward_goal;
  return kind;
}

/// Cube A is the pose at the end of a part's clip.
bool stows_at_clip_end(const PartType& type) {
  if (type.has<Bay>()) return type.figures<Bay>().shut_at_clip_end;
  const auto end = std::ranges::find(type.cubes, "A", &DragCube::name);
  return end != type.cubes.end() && end->deployment == 0;
}

/// A wheel that cannot retract is always out.
double Part::deployment() const {
  if (type->has<Mechanism>()) return state<Mechanism>().deployment;
  return type->has<Wheel>() ? 1 : state<Parachute>().deployment;
}

bool Part::is_deployed() const {
  return type->has<Mechanism>() ? state<Mechanism>().goal > 0.5
                                : state<Parachute>().is_armed || deployment() > 0.5;
}

bool Part::is_moving() const {
  const auto [deployment, goal] = state<Mechanism>();
  return deployment != goal;
}

void Part::set_deployment(double value) {
  for (const ModuleIndex i : type->places<Mechanism>()) state<Mechanism>(i) = {value, value};
  for (const ModuleIndex i : type->places<Parachute>()) state<Parachute>(i).deployment = value;
}

}  // namespace periapse
