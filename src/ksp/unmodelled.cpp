#include "ksp/unmodelled.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace periapse::ksp {
namespace {

struct Unmodelled {
  std::string_view prefix;  // of the module's name
  std::string_view effect;
  std::string_view switch_key = {};  // if it has one, it matters only while that is true
};

constexpr std::string_view stock_air = "the game's own drag and lift are used";
constexpr std::string_view stock_shape = "the part keeps its catalogue's shape";
constexpr std::string_view stock_engine = "the engine keeps its catalogue's figures";
constexpr std::string_view no_work = "it makes and uses nothing";
constexpr std::string_view no_motion = "the joint is rigid";

constexpr auto unmodelled = std::to_array<Unmodelled>(
    {{"ModuleCometDrill", "it mines nothing", "IsActivated"},
     {"ModuleScienceConverter", "the laboratory draws no charge", "IsActivated"},
     {"FARAeroPartModule", stock_air},
     {"FARWingAerodynamicModel", stock_air},
     {"FARControllableSurface", stock_air},
     {"FARBasicDragModel", stock_air},
     {"RealChute", "the parachute opens and drags as its catalogue's does"},
     {"ModuleEngineConfigs", stock_engine},
     {"ModuleEnginesRF", stock_engine},
     {"ModuleEnginesAJE", stock_engine},
     {"FSengine", "the engine gives no thrust"},
     {"ProceduralSRB", stock_engine},
     {"ProceduralPart", stock_shape},
     {"WingProcedural", stock_shape},
     {"ProceduralFairingSide", "the fairing shields nothing"},
     {"MuMechToggle", no_motion},
     {"ModuleIRServo", no_motion},
     {"KASLinkWinch", no_motion},
     {"ModuleCryoTank", "nothing boils off"},
     {"FissionReactor", no_work},
     {"ModuleSystemHeat", no_work},
     {"ProcessController", no_work},
     {"ModuleResourceConverter_USI", no_work, "IsActivated"},
     {"USI_", no_work, "IsActivated"},
     {"TacGenericConverter", no_work, "IsActivated"},
     {"SnackProcessor", no_work, "IsActivated"}});

/// One of the game's own settings, which matters unless it has its usual value.
struct UnmodelledSetting {
  std::string_view module;
  std::string_view key;
  std::string_view usual;
  std::string_view effect;
};

constexpr std::string_view no_steering = "the airbrake does not steer";

constexpr auto unmodelled_settings = std::to_array<UnmodelledSetting>(
    {{"ModuleReactionWheel", "actuatorModeCycle", "0",
      "the wheel answers both SAS and the controls"},
     {"ModuleDockingNode", "targetAngle", "0", "the port does not turn what it holds"},
     {"ModuleResourceDrain", "resourcesToRelease", "", "the valve drains every resource"},
     {"ModuleAeroSurface", "ignorePitch", "True", no_steering},
     {"ModuleAeroSurface", "ignoreYaw", "True", no_steering},
     {"ModuleWheelMotor", "tractionControlScale", "1", "the tyre's grip alone limits the motor"}});

}  // namespace

std::optional<std::string> unmodelled_effect(const ConfigNode& module) {
  const std::string_view name = module.text("name");
  const auto say = [](std::string_view what, std::string_view effect) {
    return fmt::format("{} is not modelled, so {}", printable(what), effect);
  };
  if (name == "ModuleResourceHarvester" && equal_ignoring_case(module.text("IsActivated"), "True"))
    return say("the game's map of ore", "ModuleResourceHarvester finds an abundance of our own");
  for (const auto& [owner, key, usual, effect] : unmodelled_settings) {
    if (name == owner && !equal_ignoring_case(module.text(key, usual), usual))
      return say(fmt::format("{}'s {}", owner, key), effect);
  }
  const auto found = std::ranges::find_if(unmodelled, [&](const Unmodelled& own) {
    return name.starts_with(own.prefix) &&
           (own.switch_key.empty() || equal_ignoring_case(module.text(own.switch_key), "True"));
  });
  return found == unmodelled.end() ? std::nullopt : std::optional(say(name, found->effect));
}

}  // namespace periapse::ksp
