// Once armed, a canopy half opens when it safely can, and opens fully below its altitude.
#include <algorithm>
#include <utility>

#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList parachute_figures(Parachute& it) {
  return {{"opening_pressure", &it.opening_pressure, Rule::not_negative},
          {"opening_altitude", &it.opening_altitude, Rule::not_negative},
          {"half_opening_rate", &it.half_opening_rate, Rule::not_negative},
          {"opening_rate", &it.opening_rate, Rule::not_negative},
          {"maximum_temperature", &it.maximum_temperature, Rule::not_negative},
          added({"opening_length", &it.opening_length, Rule::not_negative}),
          added({"opening_power", &it.opening_power, Rule::not_negative}),
          added({"is_side_on", &it.is_side_on})};
}

/// The length and the power of the opening are those that meet a descent logged in the game.
std::optional<Parachute> read_parachute(Config module, Config /*part*/) {
  constexpr double opening_length = 0.36;
  constexpr double opening_power = 2.5;
  return Parachute{ksp::scaled(module.number("minAirPressureToOpen", 0.01), standard_pressure),
                   module.number("deployAltitude", 1000),
                   module.number("semiDeploymentSpeed", 1),
                   module.number("deploymentSpeed", 1),
                   module.number("chuteMaxTemp", 650),
                   opening_length,
                   opening_power,
                   true};
}

constexpr double half_open = 0.5;

/// The share of a canopy's greatest temperature below which it will open, by its `daring`.
constexpr std::array<double, 3> opening_heat = {Parachute::safe_heat, 1, infinity};

void arm_or_cut(Part& part, ModuleIndex place, double value) {
  Parachute::State& canopy = part.state<Parachute>(place);
  if (canopy.is_spent) return;
  canopy.is_armed = value > 0;
  if (!canopy.is_armed) canopy.is_spent = std::exchange(canopy.deployment, 0) > 0;
}

const char* refusal_to_arm(const Part& part, ModuleIndex place, double value, bool is_shielded) {
  return part.state<Parachute>(place).is_spent ? "the parachute is spent"
                                               : refusal_if_shielded(value, is_shielded);
}

/// From when it sank through its altitude to the middle of the coming step, for which its pose will
/// hold. A whole step would be too coarse, since a fast fall covers tens of metres in one.
double first_opening_time(const Parachute::State& canopy, const SlowStep& now) {
  const double overshoot = canopy.opening_altitude - now.height;
  const bool has_just_crossed = overshoot < now.sink_rate * now.duration;
  return (has_just_crossed ? overshoot / now.sink_rate : now.duration / 2) + now.duration / 2;
}

void move_canopy(Part& part, ModuleIndex place, SlowStep& now) {
  const auto& parachute = part.type->at<Parachute>(place);
  Parachute::State& canopy = part.state<Parachute>(place);
  double& deployment = canopy.deployment;
  if (now.is_shielded) return;
  if (deployment == 0) {
    const bool is_safe =
        now.shock_temperature <
        opening_heat.at(static_cast<std::size_t>(canopy.daring)) * parachute.maximum_temperature;
    const bool has_air = now.pressure > 0 && now.pressure >= canopy.opening_pressure;
    if (!is_safe || !has_air || now.has_landed) return;
  } else if (now.has_landed || now.shock_temperature > parachute.maximum_temperature) {
    now.has_broken = !now.has_landed;
    return arm_or_cut(part, place, 0);
  }
  if (deployment < half_open) {
    deployment =
        std::min(half_open, deployment + half_open * parachute.half_opening_rate * now.duration);
  } else if (deployment > half_open || now.height < canopy.opening_altitude) {
    const double rate = parachute.opening_rate / std::max(parachute.opening_length, 1e-9);
    const double time = deployment > half_open ? now.duration : first_opening_time(canopy, now);
    deployment = std::min(1.0, deployment + half_open * rate * time);
  }
}

/// A canopy that is opening is saved at the end of that stage.
ksp::SavedKeys write_saved_canopy(Config /*module*/, const Part& part, ModuleIndex place) {
  const Parachute::State& canopy = part.state<Parachute>(place);
  const char* state = canopy.is_armed ? "ACTIVE" : "STOWED";
  if (canopy.deployment > 0) state = canopy.deployment > half_open ? "DEPLOYED" : "SEMIDEPLOYED";
  return {{"persistentState", canopy.is_spent ? "CUT" : state},
          {"animTime", canopy.is_spent || canopy.deployment > 0 ? 1 : 0}};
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
      state_field<&Parachute::State::is_spent>({.name = "is_spent", .access = Access::reading}),
      ranged(
          0, 1e9,
          state_field<&Parachute::State::opening_pressure>(
              {"opening_pressure", Stale::nothing, "minAirPressureToOpen", 1 / standard_pressure})),
      ranged(0, 1e9,
             state_field<&Parachute::State::opening_altitude>(
                 {"opening_altitude", Stale::nothing, "deployAltitude"})),
      ranged(0, 10,
             state_field<&Parachute::State::spread>({"spread", Stale::shape, "spreadAngle"})),
      ranged(0, 2,
             state_field<&Parachute::State::daring>(
                 {"daring", Stale::nothing, "automateSafeDeploy"}))};
  kind.start = [](Part& part, ModuleIndex place) {
    const auto& parachute = part.type->at<Parachute>(place);
    part.state<Parachute>(place).opening_pressure =
        std::clamp(parachute.opening_pressure, 0.0, 1e9);
    part.state<Parachute>(place).opening_altitude =
        std::clamp(parachute.opening_altitude, 0.0, 1e9);
  };
  kind.actions = {{"toggle", "is_armed", {}},
                  {"deploy", "is_armed", 1, {"DeployAction"}},
                  {"cut", "is_armed", 0, {"CutAction"}},
                  {"repack", "is_spent", 0}};
  kind.staged_action = "deploy";
  kind.main_action = "toggle";
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    const std::string_view saved = module.text("persistentState", "STOWED");
    Parachute::State& canopy = part.state<Parachute>(place);
    canopy.deployment = saved == "DEPLOYED" ? 1 : (saved == "SEMIDEPLOYED" ? half_open : 0);
    canopy.is_spent = saved == "CUT";
    canopy.is_armed = saved != "STOWED" && !canopy.is_spent;
  };
  kind.write_saved = write_saved_canopy;
  kind.needs_step = [](const Part& part, ModuleIndex place) {
    return part.state<Parachute>(place).is_armed;
  };
  kind.step = move_canopy;
  return kind;
}

}  // namespace periapse
