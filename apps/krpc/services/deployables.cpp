// What folds or opens: Leg, Wheel, SolarPanel, Antenna, Radiator, CargoBay, Fairing and Parachute.
#include <algorithm>

#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto leg_class = in_space_center("Leg", "A landing leg.");
constexpr auto wheel_class = in_space_center("Wheel", "A wheel or landing gear.");
constexpr auto solar_panel_class =
    in_space_center("SolarPanel", "One that folds tracks the sun perfectly.");
constexpr auto antenna_class = in_space_center("Antenna", "It folds, and sends nothing.");
constexpr auto radiator_class = in_space_center("Radiator", "It folds, and cools nothing.");
constexpr auto bay_class = in_space_center("CargoBay", "A cargo or service bay.");
constexpr auto fairing_class = in_space_center("Fairing", "Its shell vanishes when it is shed.");
constexpr auto parachute_class =
    in_space_center("Parachute", "Once armed, it opens when that is safe.");

// Each class had its own words for the same five numbers, until 0.6.
constexpr std::string_view deploying = "Deployed Retracted Deploying Retracting Broken";
constexpr std::string_view extending = "Extended Retracted Extending Retracting Broken";
constexpr auto common_states = in_space_center("DeployableState", deploying);
constexpr auto leg_states = in_space_center("LegState", deploying);
constexpr auto wheel_states = in_space_center("WheelState", deploying);
constexpr auto antenna_states = in_space_center("AntennaState", deploying);
constexpr auto panel_states = in_space_center("SolarPanelState", extending);
constexpr auto radiator_states = in_space_center("RadiatorState", extending);
constexpr auto bay_states = in_space_center("CargoBayState", "Open Closed Opening Closing");

template <const Declaration& OldStates>
struct Folding {
  int state = 0;
};

constexpr auto canopy_states =
    in_space_center("ParachuteState", "Stowed Armed SemiDeployed Deployed Cut");
enum class CanopyState : std::uint8_t { stowed, armed, half_open, open, cut };
const Declaration& declaration_of(CanopyState /*any*/) { return canopy_states; }

}  // namespace

template <const Declaration& OldStates>
struct Wire<Folding<OldStates>> {
  static Type type(Dialect dialect) {
    return {Type::Code::enumeration, dialect == Dialect::protocol_0 ? &OldStates : &common_states};
  }
  static std::string write(Call& /*call*/, Folding<OldStates> value) {
    return write_signed(value.state);
  }
};

namespace {

template <const Declaration& Class, const Declaration& States, PartTest Has>
Members serve_folding(Table& table, std::string_view many, std::string_view position = "Deployed") {
  using It = const Remote<Class, PartView>&;
  Members members = serve_fitting<Class, Has>(table, Class.name, many);
  members.get("State", [](It it) {
    constexpr int broken = 4;
    const Part& part = it.part;
    if (&Class != &bay_class &&
        (part.state<Appendage>().is_broken || part.state<Wheel>().is_damaged))
      return Folding<States>{broken};
    return Folding<States>{(is_out(it.part) ? 0 : 1) + (it.part.is_moving() ? 2 : 0)};
  });
  members.get(position, [](It it) { return counts_as_out(it.part); });
  members.set(position, [](It it, bool deployed) {
    if (!it.type.is_deployable()) refuse_operation("the part does not fold");
    deploy(it, deployed);
  });
  if (&Class != &bay_class)
    members.get("Deployable", [](It it) { return it.type.is_deployable(); });
  return members;
}

bool is_grounded(const PartView& it) {
  return std::ranges::count(contact_points(it.game.world(), it.vessel.id), it.part.id,
                            &ContactPoint::part) > 0;
}

void serve_undercarriage(Table& table) {
  serve_folding<leg_class, leg_states, has_leg>(table, "Legs")
      .get("IsGrounded", [](const Remote<leg_class, PartView>& it) { return is_grounded(it); });
  using It = const Remote<wheel_class, PartView>&;
  static constexpr auto own = [](It it) { return it.type.figures<Wheel>(); };
  Members wheel = serve_folding<wheel_class, wheel_states, has_wheel>(table, "Wheels");
  wheel.get("Grounded", [](It it) { return is_grounded(it); });
  wheel.get<Float>("Radius", [](It it) { return own(it).radius; });
  wheel.get("HasBrakes", [](It it) { return own(it).brake_torque > 0; });
  wheel.get("HasSuspension", [](It it) { return own(it).travel > 0; });
  wheel.get("Powered", [](It it) { return own(it).motor_torque > 0; });
  wheel.get("Steerable", [](It it) { return own(it).steering_range > 0; });
}

PanelReading reading_of(const PartView& it) {
  const std::vector<PanelReading> panels = read_panels(it.game.world(), it.vessel.id);
  const auto own = std::ranges::find(panels, it.index, &PanelReading::part);
  return own == panels.end() ? PanelReading{} : *own;
}

void serve_solar_panels(Table& table) {
  using It = const Remote<solar_panel_class, PartView>&;
  Members panel = serve_folding<solar_panel_class, panel_states, has_panel>(table, "SolarPanels");
  panel.get<Float>("SunExposure", [](It it) { return reading_of(it).exposure; });
  panel.get<Float>("EnergyFlow", [](It it) { return reading_of(it).charge_output; });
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
         !(part.is_moving() && (part.type->has<Wheel>() || has<Antenna>(*part.type)));
}

void deploy(const PartView& it, bool deployed) {
  if (is_out(it.part) != deployed) it.game.offer(Deploy{it.vessel.id, it.part.id, deployed});
}

void serve_deployables(Table& table) {
  serve_undercarriage(table);
  serve_solar_panels(table);
  serve_folding<antenna_class, antenna_states, has<Antenna>>(table, "Antennas");
  serve_folding<radiator_class, radiator_states, has<Radiator>>(table, "Radiators");
  serve_folding<bay_class, bay_states, has<Bay>>(table, "CargoBays", "Open");
  using OnFairing = const Remote<fairing_class, PartView>&;
  Members fairing = serve_fitting<fairing_class, has<Fairing>>(table, "Fairing", "Fairings");
  fairing.get("Jettisoned", [](OnFairing it) { return is_out(it.part); });
  fairing.method("Jettison", {}, [](OnFairing it) { deploy(it, true); });
  serve_parachutes(table);
}

}  // namespace periapse::krpc
