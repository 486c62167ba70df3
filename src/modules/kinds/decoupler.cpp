// Lets go of one node, or as a separator of every stack node, with a push.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList decoupler_figures(Decoupler& it) {
  return {{"node", &it.node, it.separator ? Rule::any : Rule::node},
          {"separator", &it.separator},
          {"impulse", &it.impulse}};
}

std::optional<Decoupler> read_decoupler(Config module, Config /*part*/) {
  const std::string_view node =
      module.text("explosiveNodeID", module.text("name") == "ModuleDecouple" ? "top" : "srf");
  // Half the force, in kN, pushes each side for one step of 20 ms.
  return Decoupler{std::string(node == "srf" ? surface_node : node),
                   module.flag("isOmniDecoupler", false),
                   ksp::scaled(module.number("ejectionForce", 10), 10)};
}

}  // namespace

template <>
Behaviour declare<Decoupler>() {
  Behaviour kind = make_kind<Decoupler>(decoupler_figures, read_decoupler);
  kind.game_modules = {"ModuleDecouple", "ModuleAnchoredDecoupler"};
  kind.game_helpers = {"ModuleToggleCrossfeed"};
  kind.game_name = [](const PartType& type, ModuleIndex place) -> std::string_view {
    return type.at<Decoupler>(place).node == surface_node ? "ModuleAnchoredDecoupler"
                                                          : "ModuleDecouple";
  };
  kind.fields = {state_field<&Decoupler::State::force>(
      {"force", Stale::nothing, "ejectionForcePercent", 100})};
  add_release(kind, {"DecoupleAction"});
  add_crossfeed(kind, "ToggleAction", "EnableAction", "DisableAction");
  kind.main_action = "release";
  return kind;
}

}  // namespace periapse
