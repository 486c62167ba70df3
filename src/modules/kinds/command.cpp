// A pod or a probe core, from which a vessel is flown.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList command_figures(CommandModule& it) {
  return {{"minimum_crew", &it.minimum_crew}, {"charge_rate", &it.charge_rate}};
}

std::optional<CommandModule> read_command(Config module, Config /*part*/) {
  return CommandModule{module.integer("minimumCrew", 0), read_charge_rate(module, "RESOURCE")};
}

}  // namespace

template <>
Behaviour declare<CommandModule>() {
  Behaviour kind = make_kind<CommandModule>(command_figures, read_command);
  kind.game_modules = {"ModuleCommand"};
  kind.add_power = [](const Part& part, ModuleIndex place, PowerBudget& budget,
                      bool /*is_shielded*/) {
    budget.load += part.type->at<CommandModule>(place).charge_rate;
  };
  return kind;
}

}  // namespace periapse
