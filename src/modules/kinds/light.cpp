// A lamp. Nothing is lit by it, but it draws charge while it is on.
#include "modules/shared.hpp"

namespace periapse {

namespace {

FigureList light_figures(Light& it) {
  return {{"charge_rate", &it.charge_rate, Rule::not_negative}};
}

std::optional<Light> read_light(Config module, Config /*part*/) {
  return Light{module.flag("useResources", false) ? module.number("resourceAmount", 0.02) : 0};
}

void read_saved_light(Config module, Part& part, ModuleIndex place) {
  const ksp::ConfigNode* actions = module.child("ACTIONS");
  const ksp::ConfigNode* toggle =
      actions != nullptr ? actions->child("ToggleLightAction") : nullptr;
  if (toggle == nullptr) return;
  part.state<Light>(place).is_grouped =
      toggle->text("actionGroup").find("Light") != std::string::npos;
}

}  // namespace

template <>
Behaviour declare<Light>() {
  Behaviour kind = make_kind<Light>(light_figures, read_light);
  kind.list_key = "lights";
  kind.game_modules = {"ModuleLight"};
  kind.fields = {state_field<&Light::State::is_on>({"is_on", Stale::power, "isOn"}),
                 state_field<&Light::State::is_grouped>({"is_grouped"})};
  kind.actions = {{"toggle", "is_on", {}, {"ToggleLightAction"}},
                  {"turn_on", "is_on", 1, {"LightOnAction"}},
                  {"turn_off", "is_on", 0, {"LightOffAction"}}};
  kind.main_action = "toggle";
  kind.add_power = [](const Part& part, ModuleIndex place, PowerBudget& budget,
                      bool /*is_shielded*/) {
    if (part.state<Light>(place).is_on) budget.load += part.type->at<Light>(place).charge_rate;
  };
  kind.built_in_group = [](const Part& part, ModuleIndex place) {
    return std::string_view(part.state<Light>(place).is_grouped ? "light" : "");
  };
  kind.read_saved = read_saved_light;
  return kind;
}

}  // namespace periapse
