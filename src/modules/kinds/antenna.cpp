// An antenna, other than the one that is built into a pod.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList antenna_figures(Antenna& it) {
  return {{"power", &it.power, Rule::not_negative},
          {"charge_rate", &it.charge_rate, Rule::not_negative}};
}

std::optional<Antenna> read_antenna(Config module, Config /*part*/) {
  if (module.text("antennaType") == "INTERNAL") return std::nullopt;
  const double interval = std::max(module.number("packetInterval", 1), 1e-3);
  return Antenna{module.number("antennaPower", 0),
                 ksp::scaled(module.number("packetResourceCost", 0), 1 / interval)};
}

}  // namespace

template <>
Behaviour declare<Antenna>() {
  Behaviour kind = make_kind<Antenna>(antenna_figures, read_antenna);
  kind.game_modules = {"ModuleDataTransmitter"};
  kind.fields = {state_field<&Antenna::State::is_sending>({"is_sending", Stale::power})};
  kind.actions = switch_actions("is_sending", {});
  kind.add_power = [](const Part& part, ModuleIndex place, PowerBudget& budget,
                      bool /*is_shielded*/) {
    if (part.state<Antenna>(place).is_sending && is_fully_out(part))
      budget.load += part.type->at<Antenna>(place).charge_rate;
  };
  return kind;
}

}  // namespace periapse
