// A rocket or a jet. The flight burns all of a vessel's together, in `Propulsion`.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList engine_figures(Engine& it) {
  return {{"kind", &it.kind},
          {"thrust", &it.thrust},
          {"minimum_thrust", &it.minimum_thrust},
          {"isp", &it.isp},
          {"propellants", &it.propellants},
          {"position", &it.position},
          {"direction", &it.direction},
          {"flow_by_mach", &it.flow_by_mach},
          {"flow_by_density", &it.flow_by_density},
          {"flow_cap", &it.flow_cap},
          {"flow_cap_sharpness", &it.flow_cap_sharpness},
          {"spool_up", &it.spool_up},
          {"spool_down", &it.spool_down},
          {"charge_output", &it.charge_output},
          added({"mode", &it.mode}),
          added({"can_switch_itself", &it.can_switch_itself}),
          added({"flow_by_propellant", &it.flow_by_propellant}),
          added({"has_reverser", &it.has_reverser}),
          added({"heat", &it.heat, Rule::not_negative})};
}

/// What other modules of its part add to an engine.
void read_accessories(Config module, Config part, Engine& engine) {
  if (const ksp::ConfigNode* alternator = ksp::find_module(part, {"ModuleAlternator"}))
    engine.charge_output = read_charge_rate(*alternator, "RESOURCE");
  if (const ksp::ConfigNode* modes = ksp::find_module(part, {"MultiModeEngine"})) {
    engine.mode = module.text("engineID");
    engine.can_switch_itself = modes->flag("autoSwitchAvailable", true);
  }
  if (const ksp::ConfigNode* clip = ksp::find_module(part, {"ModuleAnimateGeneric"}))
    engine.has_reverser = clip->text("animationName").ends_with("ThrustReverser");
}

std::optional<Engine> read_engine(Config module, Config part) {
  Engine engine;
  engine.thrust = ksp::kilo(module.number("maxThrust", 0));
  engine.minimum_thrust = ksp::kilo(module.number("minThrust", 0));
  engine.isp = ksp::read_curve(module, "atmosphereCurve");
  engine.propellants = read_propellants(module);
  if (module.flag("throttleLocked", false)) engine.kind = EngineKind::solid;
  if (std::ranges::count(engine.propellants, "IntakeAir", &Propellant::resource) > 0)
    engine.kind = EngineKind::air_breathing;
  if (module.flag("useVelCurve", false)) engine.flow_by_mach = ksp::read_curve(module, "velCurve");
  if (module.flag("atmChangeFlow", false)) {
    engine.flow_by_density = module.flag("useAtmCurve", false)
                                 ? ksp::read_curve(module, "atmCurve")
                                 : KeyCurve::from_rows({{0, 0}, {100, 100}});
  }
  engine.flow_cap = module.number("flowMultCap", 0);
  engine.flow_cap_sharpness = module.number("flowMultCapSharpness", engine.flow_cap_sharpness);
  if (module.flag("useEngineResponseTime", false)) {
    engine.spool_up = module.number("engineAccelerationSpeed", 0);
    engine.spool_down = module.number("engineDecelerationSpeed", 0);
  }
  if (module.flag("useThrustCurve", false))
    engine.flow_by_propellant = ksp::read_curve(module, "thrustCurve");
  constexpr double heat_production_factor = 0.025;  // of Physics.cfg
  engine.heat =
      ksp::scaled(std::max(0.0, module.number("heatProduction", 0)), heat_production_factor);
  read_accessories(module, part, engine);
  return engine;
}

const char* engine_fault(const PartType& type, ModuleIndex place) {
  const auto& engine = type.at<Engine>(place);
  if (!(engine.thrust >= 0 && engine.thrust <= 1e15) || engine.minimum_thrust < 0)
    return "its thrust is impossible";
  if (engine.isp.keys.empty() || !(engine.isp(0) > 0)) return "its engine needs an isp above 0";
  if (engine.propellants.empty()) return "its engine needs propellants";
  const double least = std::ranges::min(engine.propellants, {}, &Propellant::ratio).ratio;
  return least < 0 ? "a propellant's ratio is negative" : nullptr;
}

/// The modes of one part share one switch.
void ignite(Part& part, ModuleIndex place, double value) {
  for (const ModuleIndex i : part.type->places<Engine>()) {
    if (i != place && !part.type->engines_are_modes) continue;
    Engine::State& state = part.state<Engine>(i);
    state.ignited = value > 0;
    if (!state.ignited) state.spool = 0;
  }
}

const char* refusal_to_stop(const Part& part, ModuleIndex place, double value,
                            bool /*is_shielded*/) {
  const bool burns_on =
      part.state<Engine>(place).is_lit() && part.type->at<Engine>(place).kind == EngineKind::solid;
  return value == 0 && burns_on ? "a solid motor cannot be stopped" : nullptr;
}

const char* refusal_to_stand_by(const Part& part, ModuleIndex /*place*/, double value,
                                bool /*is_shielded*/) {
  return value > 0 && !part.type->engines_are_modes ? "the engine has no other mode" : nullptr;
}

/// An engine that stands by hands over to the next, which takes up its spool.
void stand_by(Part& part, ModuleIndex place, double value) {
  if (!part.type->engines_are_modes || part.state<Engine>(place).is_standby == (value > 0)) return;
  const auto engines = part.type->places<Engine>();
  const ModuleIndex next = place == engines.back() ? engines.front() : place + 1;
  const double spool = part.engine_state().spool;
  for (const ModuleIndex i : engines) {
    Engine::State& state = part.state<Engine>(i);
    state.is_standby = i != (value > 0 ? next : place);
    state.spool = state.is_standby ? 0 : spool;
  }
}

void set_switching(Part& part, ModuleIndex /*place*/, double value) {
  for (const ModuleIndex i : part.type->places<Engine>())
    part.state<Engine>(i).switches_itself = value > 0 && part.type->at<Engine>(i).can_switch_itself;
}

ksp::SavedKeys write_saved_engine(Config module, const Part& part, ModuleIndex place) {
  const Engine::State& state = part.state<Engine>(place);
  if (module.text("name") == "MultiModeEngine") return {{"runningPrimary", !state.is_standby}};
  if (!state.is_lit()) return {{"EngineIgnited", false}, {"currentThrottle", 0}};
  return {{"EngineIgnited", true}, {"engineShutdown", false}, {"currentThrottle", state.spool}};
}

}  // namespace

template <>
Behaviour declare<Engine>() {
  Behaviour kind = make_kind<Engine>(engine_figures, read_engine);
  kind.list_key = "engines";
  kind.game_modules = {"ModuleEngines*"};
  kind.game_helpers = {"MultiModeEngine"};
  kind.fields = {
      state_field<&Engine::State::ignited>(
          {.name = "ignited", .stale = Stale::ignition, .set = ignite, .refusal = refusal_to_stop}),
      state_field<&Engine::State::thrust_limit>(
          {"thrust_limit", Stale::actuators, "thrustPercentage", 100}),
      state_field<&Engine::State::spool>({.name = "spool", .access = Access::reading}),
      state_field<&Engine::State::is_standby>({.name = "is_standby",
                                               .stale = Stale::ignition,
                                               .set = stand_by,
                                               .refusal = refusal_to_stand_by}),
      state_field<&Engine::State::switches_itself>({.name = "switches_itself",
                                                    .stale = Stale::ignition,
                                                    .game_name = "autoSwitch",
                                                    .set = set_switching}),
      state_field<&Engine::State::has_own_throttle>(
          {"has_own_throttle", Stale::actuators, "independentThrottle"}),
      state_field<&Engine::State::own_throttle>(
          {"own_throttle", Stale::actuators, "independentThrottlePercentage", 100})};
  kind.actions = {{"toggle", "ignited", {}, {"OnAction"}},
                  {"activate", "ignited", 1, {"ActivateAction"}},
                  {"shut_down", "ignited", 0, {"ShutdownAction"}},
                  {"switch_mode", "is_standby", {}, {"ModeAction"}},
                  {"toggle_own_throttle", "has_own_throttle", {}, {"ToggleThrottle"}}};
  kind.staged_action = "activate";
  kind.main_action = "toggle";
  kind.start = [](Part& part, ModuleIndex place) {
    part.state<Engine>(place).is_standby =
        part.type->engines_are_modes && place != part.type->places<Engine>().front();
    set_switching(part, place, 1);
  };
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    if (module.flag("EngineIgnited", false) && !module.flag("engineShutdown", false))
      ignite(part, place, 1);
    if (!module.flag("runningPrimary", true)) stand_by(part, place, 1);
  };
  kind.write_saved = write_saved_engine;
  kind.fault = engine_fault;
  kind.doubt = [](const PartType& type, ModuleIndex place) {
    const auto& engine = type.at<Engine>(place);
    return engine.minimum_thrust > engine.thrust ? "its minimum_thrust is above its thrust"
                                                 : nullptr;
  };
  kind.is_busy = [](const Part& part, ModuleIndex place) {
    const Engine::State& state = part.state<Engine>(place);
    const bool burns_alone = part.type->at<Engine>(place).kind == EngineKind::solid ||
                             (state.has_own_throttle && state.own_throttle > 0);
    return state.spool > 0 || (state.is_lit() && burns_alone);
  };
  return kind;
}

ModuleIndex Part::engine_mode() const {
  const auto engines = type->places<Engine>();
  const auto present = std::ranges::find_if(engines, [this](ModuleIndex i) {
    return type->engines_are_modes ? !state<Engine>(i).is_standby : state<Engine>(i).ignited;
  });
  return present == engines.end() ? 0 : *present - engines.front();
}

const Engine& Part::engine() const {
  return type->at<Engine>(type->places<Engine>()[engine_mode()]);
}

Engine::State Part::engine_state() const {
  const auto engines = type->places<Engine>();
  return engines.empty() ? Engine::State{} : state<Engine>(engines[engine_mode()]);
}

}  // namespace periapse
