// An antenna. Nothing needs a link, but kRPC works one out.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList antenna_figures(Antenna& it) {
  return {{"power", &it.power, Rule::not_negative},
          {"charge_rate", &it.charge_rate, Rule::not_negative},
          {"is_internal", &it.is_internal},
          {"relays", &it.relays},
          {"combining_power", &it.combining_power, Rule::not_negative},
          {"packet_interval", &it.packet_interval, Rule::not_negative},
          {"packet_size", &it.packet_size, Rule::not_negative}};
}

std::optional<Antenna> read_antenna(Config module, Config /*part*/) {
  const double interval = std::max(module.number("packetInterval", 1), 1e-3);
  return Antenna{.power = module.number("antennaPower", 0),
                 .charge_rate = ksp::scaled(module.number("packetResourceCost", 0), 1 / interval),
                 .is_internal = module.text("antennaType") == "INTERNAL",
                 .relays = module.text("antennaType") == "RELAY",
                 .combining_power = module.flag("antennaCombinable", false)
                                        ? module.number("antennaCombinableExponent", 0.75)
                                        : 0,
                 .packet_interval = interval,
                 .packet_size = module.number("packetSize", 0)};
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
