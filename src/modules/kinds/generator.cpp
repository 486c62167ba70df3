// A steady source of charge, or a solar panel.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList generator_figures(Generator& it) {
  return {
      {"charge_output", &it.charge_output}, {"is_solar", &it.is_solar}, {"retracts", &it.retracts}};
}

std::optional<Generator> read_generator(Config module, Config /*part*/) {
  if (module.text("name") == "ModuleGenerator")
    return Generator{read_charge_rate(module, "OUTPUT_RESOURCE")};
  return Generator{module.number("chargeRate", 0), true, !module.text("animationName").empty()};
}

}  // namespace

template <>
Behaviour declare<Generator>() {
  Behaviour kind = make_kind<Generator>(generator_figures, read_generator);
  kind.game_modules = {"ModuleGenerator", "ModuleDeployableSolarPanel"};
  // The mechanism of a panel that moves has the game's name.
  kind.game_name = [](const PartType& type, ModuleIndex place) -> std::string_view {
    if (!type.at<Generator>(place).is_solar) return "ModuleGenerator";
    return type.has<Mechanism>() ? "" : "ModuleDeployableSolarPanel";
  };
  kind.fields = {state_field<&Generator::State::is_extended>(
      {.name = "is_extended", .access = Access::hidden})};
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    part.state<Generator>(place).is_extended =
        !part.type->has<Mechanism>() &&
        module.text("deployState", module.text("stateString")) == "EXTENDED";
  };
  kind.add_power = [](const Part& part, ModuleIndex place, PowerBudget& budget, bool is_shielded) {
    const auto& generator = part.type->at<Generator>(place);
    if (!generator.is_solar) budget.output += generator.charge_output;
    if (generator.is_solar && !is_shielded)
      budget.solar_output += generator.charge_output * panel_exposure(part);
  };
  return kind;
}

double panel_exposure(const Part& part) {
  constexpr double fixed_panel_share = 0.3;  // of full sun, for a panel that cannot track it
  return part.type->figures<Generator>().retracts ? std::floor(part.deployment())
                                                  : fixed_panel_share;
}

}  // namespace periapse
