// Takes heat from converters, in resources/cooling.cpp, and from hot parts, in thermal/.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList radiator_figures(Radiator& it) {
  return {{"cooling", &it.cooling, Rule::not_negative},
          {"charge_rate", &it.charge_rate, Rule::not_negative},
          {"is_local", &it.is_local}};
}

/// The game shows a fiftieth of `maxEnergyTransfer`, in kW, as what it takes from a core.
std::optional<Radiator> read_radiator(Config module, Config /*part*/) {
  return Radiator{ksp::scaled(module.number("maxEnergyTransfer", 0), 20),
                  read_charge_rate(module, "RESOURCE"), module.flag("parentCoolingOnly", false)};
}

}  // namespace

template <>
Behaviour declare<Radiator>() {
  Behaviour kind = make_kind<Radiator>(radiator_figures, read_radiator);
  kind.game_modules = {"ModuleActiveRadiator"};
  kind.fields = {state_field<&Radiator::State::is_on>({"is_on", Stale::power})};
  kind.actions =
      switch_actions("is_on", "ToggleRadiatorAction", "ActivateAction", "ShutdownAction");
  // One that folds cools whenever it is out.
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    part.state<Radiator>(place).is_on =
        part.type->has<Mechanism>() || module.flag("IsCooling", true);
  };
  kind.write_saved = [](Config /*module*/, const Part& part, ModuleIndex) -> ksp::SavedKeys {
    return {{"IsCooling", is_cooling(part)}};
  };
  kind.add_power = [](const Part& part, ModuleIndex place, PowerBudget& budget,
                      bool /*is_shielded*/) {
    if (is_cooling(part)) budget.load += part.type->at<Radiator>(place).charge_rate;
  };
  return kind;
}

bool is_cooling(const Part& part) {
  return part.type->has<Radiator>() && part.state<Radiator>().is_on && is_fully_out(part);
}

}  // namespace periapse
