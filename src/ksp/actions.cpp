#include "ksp/actions.hpp"

#include <algorithm>
#include <array>

namespace periapse::ksp {
namespace {

/// The names of the actions that toggle one thing in a module, turn it on, and turn it off.
struct Vocabulary {
  std::string_view module;  // the start of its name
  Switch target;
  std::string_view toggle;
  std::string_view on = {};
  std::string_view off = {};
};

constexpr auto vocabularies = std::to_array<Vocabulary>({
    {"ModuleAnimateGeneric", Switch::deployment, "ToggleAction"},
    {"ModuleLanding", Switch::deployment, "OnAction"},
    {"ModuleLandingLeg", Switch::deployment, {}, "LowerAction", "RaiseAction"},
    {"ModuleEngines", Switch::ignition, "OnAction", "ActivateAction", "ShutdownAction"},
    {"MultiModeEngine", Switch::ignition, "OnAction", "ActivateAction", "ShutdownAction"},
    {"MultiModeEngine", Switch::engine_mode, "ModeAction"},
    {"ModuleWheelDeployment", Switch::deployment, "ActionToggle"},
    {"ModuleDeployable", Switch::deployment, "ExtendPanelsAction", "ExtendAction", "RetractAction"},
    {"RetractableLadder", Switch::deployment, "ToggleAction", "ExtendAction", "RetractAction"},
    {"ModuleAnimationGroup", Switch::deployment, "ToggleModuleAction", "DeployModuleAction",
     "RetractModuleAction"},
    {"ModuleControlSurface", Switch::deployment, "ActionToggle", "ActionExtend", "ActionRetract"},
    {"ModuleAeroSurface", Switch::deployment, "ActionToggle", "ActionExtend", "ActionRetract"},
    {"ModuleAeroSurface", Switch::deployment, "ActionToggleBrakes"},
    {"ModuleParachute", Switch::deployment, {}, "DeployAction", "CutAction"},
    {"ModuleProceduralFairing", Switch::deployment, {}, "DeployFairingAction"},
    {"ModuleGimbal", Switch::steering, "ToggleAction", "FreeAction", "LockAction"},
    {"ModuleReactionWheel", Switch::steering, "Toggle", "Activate", "Deactivate"},
    {"ModuleRCS", Switch::thrusters, "ToggleAction"},
    {"ModuleToggleCrossfeed", Switch::crossfeed, "ToggleAction", "EnableAction", "DisableAction"},
    {"ModuleDockingNode", Switch::crossfeed, "ToggleXFeedAction", "EnableXFeedAction",
     "DisableXFeedAction"},
    {"ModuleDockingNode", Switch::release, {}, "UndockAction"},
    {"ModuleDockingNode", Switch::release, {}, "DecoupleAction"},
    {"ModuleDecouple", Switch::release, {}, "DecoupleAction"},
    {"ModuleAnchoredDecoupler", Switch::release, {}, "DecoupleAction"},
    {"LaunchClamp", Switch::release, {}, "ReleaseClamp"},
});

/// With no `module`, any will do.
Action look_up_action(std::optional<std::string_view> module, std::string group, std::string name) {
  const auto found = std::ranges::find_if(vocabularies, [&](const Vocabulary& words) {
    return (!module || module->starts_with(words.module)) && !name.empty() &&
           (name == words.toggle || name == words.on || name == words.off);
  });
  Action action{std::move(group), std::move(name), Switch::nothing};
  if (found == vocabularies.end()) return action;
  action.target = found->target;
  if (action.name != found->toggle) action.setting = action.name == found->on;
  return action;
}

}  // namespace

Action action_of(std::string_view module, std::string group, std::string name) {
  return look_up_action(module, std::move(group), std::move(name));
}

Action action_named(std::string group, std::string name) {
  // Engines, legs and doors all have these two.
  if (name == "ToggleAction" || name == "OnAction") return {std::move(group), std::move(name)};
  return look_up_action(std::nullopt, std::move(group), std::move(name));
}

}  // namespace periapse::ksp
