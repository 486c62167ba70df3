// Once armed, a canopy half opens when it safely can, and opens fully below its altitude.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList parachute_figures(Parachute& it) {
  return {{"opening_pressure", &it.opening_pressure, Rule::not_negative},
          {"opening_altitude", &it.opening_altitude, Rule::not_negative},
          {"half_opening_rate", &it.half_opening_rate, Rule::not_negative},
          {"opening_rate", &it.opening_rate, Rule::not_negative},
          {"maximum_temperature", &it.maximum_temperature, Rule::not_negative}};
}

std::optional<Parachute> read_parachute(Config module, Config /*part*/) {
  return Parachute{ksp::scaled(module.number("minAirPressureToOpen", 0.01), standard_pressure),
                   module.number("deployAltitude", 1000), module.number("semiDeploymentSpeed", 1),
                   module.number("deploymentSpeed", 1), module.number("chuteMaxTemp", 650)};
}

constexpr double half_open = 0.5;
constexpr double safe_share = 0.6;  // of a canopy's greatest temperature, below which it will open

void arm_or_cut(Part& part, ModuleIndex place, double value) {
  Parachute::State& canopy = part.state<Parachute>(place);
  if (canopy.is_spent) return;
  canopy = value > 0 ? Parachute::State{canopy.deployment, true}
                     : Parachute::State{0, false, canopy.deployment > 0};
}

const char* refusal_to_arm(const Part& part, ModuleIndex place, double value, bool is_shielded) {
  return part.state<Parachute>(place).is_spent ? "the parachute is spent"
                                               : refusal_if_shielded(value, is_shielded);
}

void move_canopy(Part& part, ModuleIndex place, const Conditions& now) {
  const auto& parachute = part.type->at<Parachute>(place);
  double& deployment = part.state<Parachute>(place).deployment;
  if (now.is_shielded) return;
  if (deployment == 0) {
    const bool is_safe = now.shock_temperature < safe_share * parachute.maximum_temperature;
    const bool has_air = now.pressure > 0 && now.pressure >= parachute.opening_pressure;
    if (!is_safe || !has_air || now.has_landed) return;
  } else if (now.has_landed || now.shock_temperature > parachute.maximum_temperature) {
    return arm_or_cut(part, place, 0);
  }
  if (deployment < half_open) {
    deployment =
        std::min(half_open, deployment + half_open * parachute.half_opening_rate * now.duration);
  } else if (deployment > half_open || now.height < parachute.opening_altitude) {
    deployment = std::min(1.0, deployment + half_open * parachute.opening_rate * now.duration);
  }
}

}  // namespace

template <>
Behaviour declare<Parachute>() {
  Behaviour kind = make_kind<Parachute>(parachute_figures, read_parachute);

  kind.game_modules = {"ModuleParachute"};
  kind.fields = {
      state_field<&Parachute::State::is_armed>({.name = "is_armed",
                                                .stale = Stale::motion,
                                                .set = arm_or_cut,
                                                .refusal = refusal_to_arm}),
      state_field<&Parachute::State::deployment>({.name = "deployment", .access = Access::reading}),
      state_field<&Parachute::State::is_spent>({.name = "is_spent", .access = Access::reading})};
  kind.actions = {{"toggle", "is_armed", {}},
                  {"deploy", "is_armed", 1, {"DeployAction"}, "Deploy Chute"},
                  {"cut", "is_armed", 0, {"CutAction"}, "Cut Parachute"}};
  kind.staged_action = "deploy";
  kind.main_action = "toggle";
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    const std::string_view saved = module.text("persistentState", "STOWED");
    part.state<Parachute>(place) = {
        saved == "DEPLOYED" ? 1 : (saved == "SEMIDEPLOYED" ? half_open : 0),
        saved != "STOWED" && saved != "CUT", saved == "CUT"};
  };
  kind.needs_step = [](const Part& part, ModuleIndex place) {
    return part.state<Parachute>(place).is_armed;
  };
  kind.step = move_canopy;
  return kind;
}

}  // namespace periapse
