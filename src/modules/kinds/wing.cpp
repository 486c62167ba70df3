// A lifting surface, or with a range, a control surface. Its forces are in aero/surfaces.cpp.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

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
          {"rate", degrees(it.rate)}};
}

std::optional<Wing> read_wing(Config module, Config /*part*/) {
  const bool moves = module.text("name") != "ModuleLiftingSurface";
  const std::string_view axis = module.text("transformDir", "Z");
  return Wing{
      .lift = module.number("deflectionLiftCoeff", 1.5),
      .normal = ksp::from_game(axis == "X" ? 1 : 0, axis == "Y" ? 1 : 0, axis == "Z" ? 1 : 0) *
                module.number("transformSign", 1),
      .curves = std::string(module.text("liftingSurfaceCurve", "Default")),
      .has_drag = module.flag("useInternalDragModel", true),
      .one_sided = !module.flag("omnidirectional", true),
      .perpendicular_only = module.flag("perpendicularOnly", false),
      .covered_by_node =
          std::string(module.flag("nodeEnabled", false) ? module.text("attachNodeName") : ""),
      .range = moves ? to_radians(module.number("ctrlSurfaceRange", 15)) : 0,
      .moving_share = moves ? module.number("ctrlSurfaceArea", 1) : 0,
      .rate = moves ? to_radians(module.number("actuatorSpeed", 25)) : 0};
}

/// An airbrake takes no part in steering. A negative limiter undoes a surface that the game moves
/// the wrong way, which ours never do.
void read_surface_authority(Config module, Part& part, ModuleIndex place) {
  if (module.text("name") != "ModuleControlSurface") return;
  part.state<Wing>(place) = {true,
                             std::min(std::abs(module.number("authorityLimiter", 100)) / 100, 1.0),
                             !module.flag("ignorePitch", false), !module.flag("ignoreYaw", false),
                             !module.flag("ignoreRoll", false)};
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
  kind.read_saved = read_surface_authority;
  return kind;
}

}  // namespace periapse
