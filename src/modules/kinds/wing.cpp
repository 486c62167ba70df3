// A lifting surface, or with a range, a control surface. Its forces are in aero/surfaces.cpp.
#include <algorithm>

#include "core/vectors.hpp"
#include "modules/shared.hpp"

namespace periapse {
namespace {

constexpr double most_overtravel = 1.5;  // where the game's limiter ends

FigureList wing_figures(Wing& it) {
  return {{"lift", &it.lift, Rule::not_negative},
          {"normal", &it.normal, Rule::direction},
          {"curves", &it.curves, Rule::lift_curves},
          {"has_drag", &it.has_drag},
          {"one_sided", &it.one_sided},
          {"perpendicular_only", &it.perpendicular_only},
          {"covered_by_node", &it.covered_by_node, Rule::node},
          {"range", degrees(it.range)},
          {"moving_share", &it.moving_share},
          {"rate", degrees(it.rate)},
          added({"lift_curve", &it.own_curves.lift}),
          added({"lift_by_mach", &it.own_curves.lift_by_mach}),
          added({"drag_curve", &it.own_curves.drag}),
          added({"drag_by_mach", &it.own_curves.drag_by_mach}),
          added({"velocity_offset", &it.velocity_offset})};
}

LiftCurves read_own_curves(Config module) {
  return {{},
          ksp::read_curve(module, "liftCurve"),
          ksp::read_curve(module, "liftMachCurve"),
          ksp::read_curve(module, "dragCurve"),
          ksp::read_curve(module, "dragMachCurve")};
}

std::optional<Wing> read_wing(Config module, Config /*part*/) {
  const bool moves = module.text("name") != "ModuleLiftingSurface";
  const std::string_view axis = module.text("transformDir", "Z");
  const bool is_custom = module.text("liftingSurfaceCurve") == "Custom";
  const bool is_displaced =
      module.flag("displaceVelocity", false) && module.find("velocityOffset") != nullptr;
  return Wing{
      .lift = module.number("deflectionLiftCoeff", 1.5),
      .normal = ksp::from_game(axis == "X" ? 1 : 0, axis == "Y" ? 1 : 0, axis == "Z" ? 1 : 0) *
                module.number("transformSign", 1),
      .curves = std::string(is_custom ? "Default" : module.text("liftingSurfaceCurve", "Default")),
      .has_drag = module.flag("useInternalDragModel", true),
      .one_sided = !module.flag("omnidirectional", true),
      .perpendicular_only = module.flag("perpendicularOnly", false),
      .covered_by_node =
          std::string(module.flag("nodeEnabled", false) ? module.text("attachNodeName") : ""),
      .range = moves ? to_radians(module.number("ctrlSurfaceRange", 15)) : 0,
      .moving_share = moves ? module.number("ctrlSurfaceArea", 1) : 0,
      .rate = moves ? to_radians(module.number("actuatorSpeed", 25)) : 0,
      .own_curves = is_custom ? read_own_curves(module) : LiftCurves{},
      .velocity_offset = is_displaced ? ksp::read_vector(module.get("velocityOffset")) : Vec3{}};
}

/// An airbrake takes no part in steering. A negative limiter undoes a surface that the game moves
/// the wrong way, which ours never do.
void read_surface_settings(Config module, Part& part, ModuleIndex place) {
  if (module.flag("deploy", false)) part.set_deployment(1);
  Wing::State& state = part.state<Wing>(place);
  if (module.text("name") == "ModuleAeroSurface") {
    // Files from before the angle had its own slider have only the limiter.
    const double limited = state.deploy_angle * module.number("aeroAuthorityLimiter", 100) / 100;
    state.deploy_angle = std::clamp(module.number("aeroDeployAngle", limited), 0.0, 180.0);
  }
  if (module.text("name") != "ModuleControlSurface") return;
  const double limiter = std::abs(module.number("authorityLimiter", 100)) / 100;
  state.limit = std::min(limiter, 1.0);
  state.overtravel = std::clamp(limiter, 1.0, most_overtravel);
  state.pitches = !module.flag("ignorePitch", false);
  state.yaws = !module.flag("ignoreYaw", false);
  state.rolls = !module.flag("ignoreRoll", false);

  // The game's axes are left-handed, so with none of these set its angle is the opposite of ours.
  state.is_inverted = true;
  for (const std::string_view key : {"deployInvert", "partDeployInvert", "mirrorDeploy"})
    state.is_inverted = state.is_inverted != module.flag(key, false);
}

/// A blade that comes from the catalogue pulls its rotor forward, and takes no part in steering.
void start_wing(Part& part, ModuleIndex place) {
  const auto& wing = part.type->at<Wing>(place);
  Wing::State& state = part.state<Wing>(place);
  state.deploy_angle = std::clamp(to_degrees(wing.range), 0.0, 180.0);
  if (wing.velocity_offset != Vec3{}) state.pitches = state.yaws = state.rolls = false;
}

ksp::SavedKeys write_surface_settings(Config module, const Part& part, ModuleIndex place) {
  const Wing::State& state = part.state<Wing>(place);
  if (module.text("name") == "ModuleAeroSurface") return {{"aeroDeployAngle", state.deploy_angle}};
  if (module.text("name") != "ModuleControlSurface") return {};
  const bool is_mirrored =
      module.flag("partDeployInvert", false) != module.flag("mirrorDeploy", false);
  const double limiter = ksp::scaled(state.limit * state.overtravel, 100);
  return {{"authorityLimiter", std::copysign(limiter, module.number("authorityLimiter", 100))},
          {"ignorePitch", !state.is_on || !state.pitches},
          {"ignoreYaw", !state.is_on || !state.yaws},
          {"ignoreRoll", !state.is_on || !state.rolls},
          {"deployInvert", state.is_inverted == is_mirrored}};
}

void reverse_deployment(Part& part, ModuleIndex place, double value) {
  Wing::State& state = part.state<Wing>(place);
  if (state.is_deploy_reversed != (value > 0)) state.is_inverted = !state.is_inverted;
  state.is_deploy_reversed = value > 0;
}

}  // namespace

template <>
Behaviour declare<Wing>() {
  Behaviour kind = make_kind<Wing>(wing_figures, read_wing);
  kind.game_modules = {"ModuleLiftingSurface", "ModuleControlSurface", "ModuleAeroSurface"};
  kind.game_name = [](const PartType& type, ModuleIndex place) -> std::string_view {
    return type.at<Wing>(place).range > 0 ? "ModuleControlSurface" : "ModuleLiftingSurface";
  };
  kind.fields = authority_fields(Stale::flaps, {});
  kind.fields.insert(
      kind.fields.end(),
      {ranged(
           -180, 180,
           state_field<&Wing::State::deploy_angle>({"deploy_angle", Stale::shape, "deployAngle"})),
       state_field<&Wing::State::is_inverted>({"is_inverted", Stale::shape}),
       ranged(1, most_overtravel,
              state_field<&Wing::State::overtravel>({"overtravel", Stale::shape})),
       ranged(-1, 1,
              state_field<&Wing::State::deflection>(
                  {.name = "deflection", .access = Access::reading})),
       state_field<&Wing::State::is_deploy_reversed>({.name = "is_deploy_reversed",
                                                      .stale = Stale::shape,
                                                      .game_name = "deployInvert",
                                                      .set = reverse_deployment}),
       {.name = "steers",
        .stale = Stale::flaps,
        .access = Access::hidden,
        .get = [](const Part& part,
                  ModuleIndex place) { return sum_of_sizes(part.state<Wing>(place).axes()) / 3; },
        .set =
            [](Part& part, ModuleIndex place, double value) {
              Wing::State& state = part.state<Wing>(place);
              state.pitches = state.yaws = state.rolls = value > 0;
            }}});
  kind.actions = {{"toggle_pitch", "pitches", {}, {"TogglePitch"}},
                  {"heed_pitch", "pitches", 1, {"PitchActive"}},
                  {"ignore_pitch", "pitches", 0, {"PitchInactive"}},
                  {"toggle_yaw", "yaws", {}, {"ToggleYaw"}},
                  {"heed_yaw", "yaws", 1, {"YawActive"}},
                  {"ignore_yaw", "yaws", 0, {"YawInactive"}},
                  {"toggle_roll", "rolls", {}, {"ToggleRoll"}},
                  {"heed_roll", "rolls", 1, {"RollActive"}},
                  {"ignore_roll", "rolls", 0, {"RollInactive"}},
                  {"heed_all", "steers", 1, {"ActivateAllControls"}},
                  {"ignore_all", "steers", 0, {"DeactivateAllControls"}}};
  kind.start = start_wing;
  kind.read_saved = read_surface_settings;
  kind.write_saved = write_surface_settings;
  return kind;
}

double deployed_deflection(const Part& part) {
  const Wing::State state = part.state<Wing>();
  const std::vector<PartVariant>& variants = part.type->variants;
  const bool is_other_hand =
      part.variant < variants.size() && variants[part.variant].inverts_deployment;
  return part.deployment() * to_radians(state.deploy_angle) / part.type->figures<Wing>().range *
         (state.is_inverted != is_other_hand ? -1 : 1);
}

}  // namespace periapse
