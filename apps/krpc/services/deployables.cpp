// What folds or opens: SolarPanel, Radiator, CargoBay, Fairing and Parachute.
#include <algorithm>

#include "services/folding.hpp"

namespace periapse::krpc {
namespace {

constexpr auto solar_panel_class =
    in_space_center("SolarPanel", "One that folds tracks the sun perfectly.");
constexpr auto radiator_class = in_space_center("Radiator", "It cools converters and hot parts.");
constexpr auto bay_class = in_space_center("CargoBay", "A cargo or service bay.");
constexpr auto fairing_class = in_space_center("Fairing", "Its shell vanishes when it is shed.");
constexpr auto parachute_class =
    in_space_center("Parachute", "Once armed, it opens when that is safe.");

constexpr std::string_view extending = "Extended Retracted Extending Retracting Broken";
constexpr auto panel_states = in_space_center("SolarPanelState", extending);
constexpr auto radiator_states = in_space_center("RadiatorState", extending);
constexpr auto bay_states = in_space_center("CargoBayState", "Open Closed Opening Closing");

constexpr auto canopy_states =
    in_space_center("ParachuteState", "Stowed Armed SemiDeployed Deployed Cut");
enum class CanopyState : std::uint8_t { stowed, armed, half_open, open, cut };
const Declaration& declaration_of(CanopyState /*any*/) { return canopy_states; }

constexpr auto safe_states = in_space_center("ParachuteSafeState", "Safe Risky Unsafe None");
enum class SafeState : std::uint8_t { safe, risky, unsafe, none };
const Declaration& declaration_of(SafeState /*any*/) { return safe_states; }

void serve_solar_panels(Table& table) {
  using It = const Remote<solar_panel_class, PartView>&;
  Members panel = serve_folding<solar_panel_class, panel_states, has_panel>(table, "SolarPanels");
  panel.get<Float>("SunExposure", [](It it) { return read_panel(it).exposure; });
  panel.get<Float>("EnergyFlow", [](It it) { return read_panel(it).charge_output; });
}

CanopyState state_of(const Part& part) {
  if (part.state<Parachute>().is_spent) return CanopyState::cut;
  if (part.deployment() > 0)
    return part.deployment() > 0.5 ? CanopyState::open : CanopyState::half_open;
  return part.is_deployed() ? CanopyState::armed : CanopyState::stowed;
}

void serve_parachutes(Table& table) {
  using It = const Remote<parachute_class, PartView>&;
  static constexpr auto own = [](It it) { return it.part.state<Parachute>(); };
  static constexpr auto set = [](It it, const char* field, double value) {
    it.game.order(SetField{it.vessel.id, it.part.id, "parachute", field, value});
  };

  Members parachute =
      serve_fitting<parachute_class, has<Parachute>>(table, "Parachute", "Parachutes");
  parachute.get("State", [](It it) { return state_of(it.part); });
  parachute.get("SafeState", [](It it) {
    if (state_of(it.part) > CanopyState::armed) return SafeState::none;
    const double heat = it.vessel.instruments().shock_temperature /
                        it.type.figures<Parachute>().maximum_temperature;
    if (heat < Parachute::safe_heat) return SafeState::safe;
    return heat < 1 ? SafeState::risky : SafeState::unsafe;
  });
  parachute.get("Deployed", [](It it) { return state_of(it.part) != CanopyState::stowed; });
  parachute.get("Armed", [](It it) { return state_of(it.part) == CanopyState::armed; });
  for (const char* name : {"Deploy", "Arm"})
    parachute.method(name, {}, [](It it) { deploy(it, true); });
  parachute.method("Cut", {}, [](It it) { deploy(it, false); });
  parachute.get<Float>("DeployAltitude", [](It it) { return own(it).opening_altitude; });
  parachute.get<Float>("DeployMinPressure",
                       [](It it) { return own(it).opening_pressure / standard_pressure; });
  parachute.set("DeployAltitude", [](It it, Float metres) { set(it, "opening_altitude", metres); });
  parachute.set("DeployMinPressure", [](It it, Float atmospheres) {
    set(it, "opening_pressure", atmospheres * standard_pressure);
  });
}

}  // namespace

bool is_out(const Part& part) {
  if (part.type->has<Fairing>()) return part.shell.empty();
  return !part.type->is_deployable() || part.is_deployed();
}

bool counts_as_out(const Part& part) {
  if (part.type->has<Parachute>()) return state_of(part) != CanopyState::stowed;
  return is_out(part) &&
         !(part.is_moving() &&
           (part.type->has<Wheel>() || part.type->has<Antenna>() || part.type->has<Drill>()));
}

int folding_state(const Part& part) {
  constexpr int broken = 4;
  if (part.state<Appendage>().is_broken || part.state<Wheel>().is_damaged) return broken;
  return (is_out(part) ? 0 : 1) + (part.is_moving() ? 2 : 0);
}

PanelReading read_panel(const PartView& it) {
  const std::vector<PanelReading> panels = read_panels(it.game.world(), it.vessel.id);
  const auto own = std::ranges::find(panels, it.index, &PanelReading::part);
  return own == panels.end() ? PanelReading{} : *own;
}

void deploy(const PartView& it, bool deployed) {
  if (is_out(it.part) != deployed) it.game.offer(Deploy{it.vessel.id, it.part.id, deployed});
}

void serve_deployables(Table& table) {
  serve_solar_panels(table);
  serve_folding<radiator_class, radiator_states, has<Radiator>>(table, "Radiators");
  serve_folding<bay_class, bay_states, has<Bay>>(table, "CargoBays", "Open");
  using OnFairing = const Remote<fairing_class, PartView>&;
  Members fairing = serve_fitting<fairing_class, has<Fairing>>(table, "Fairing", "Fairings");
  fairing.get("Jettisoned", [](OnFairing it) { return is_out(it.part); });
  fairing.method("Jettison", {}, [](OnFairing it) { deploy(it, true); });
  serve_parachutes(table);
}

}  // namespace periapse::krpc
