#include "pilot/aeroplane/powerplant.hpp"

#include <algorithm>
#include <utility>

#include "periapse/aerodynamics.hpp"
#include "pilot/aeroplane/aircraft.hpp"
#include "pilot/staging.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double flameout_density = 0.008;  // kg/m3, below which no jet is of use

bool is_jet(const Engine& engine) { return engine.kind == EngineKind::air_breathing; }

bool has_engine(const Part& part, bool jet) {
  return std::ranges::any_of(part.type->places<Engine>(), [&](ModuleIndex place) {
    return is_jet(part.type->at<Engine>(place)) == jet;
  });
}

/// Whether any engine of the craft burns what the tank holds.
bool burns(const Craft& craft, const Tank& tank) {
  if (tank.unit_mass == 0 || tank.resource == "IntakeAir") return false;
  for (const Part& part : craft.parts) {
    for (const ModuleIndex place : part.type->places<Engine>()) {
      const auto& propellants = part.type->at<Engine>(place).propellants;
      if (std::ranges::count(propellants, tank.resource, &Propellant::resource) > 0) return true;
    }
  }
  return false;
}

/// The engines that may run now: those that push forward from the open, by a throttle, and that
/// belong neither to a payload nor to a stage above another's engines.
std::vector<PartIndex> find_usable_engines(const Craft& craft, const std::vector<bool>& shielded) {
  const std::vector<int> drops = drop_stages(craft);
  const Vec3 nose = craft.parts[craft.control].pose.rotation * Vec3{0, 0, 1};
  std::vector<PartIndex> engines;
  int lower_stage = -1;  // the next that drops a running engine
  for (PartIndex i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.type->has<Engine>() || shielded[i]) continue;
    const Engine& engine = part.engine();
    const auto below = neighbour_at(craft, i, "bottom");
    const bool is_payload = drops[i] >= 0 && part.stage >= 0 && part.stage <= drops[i];
    if (engine.kind == EngineKind::solid || is_payload || (below && drops[*below] > drops[i]) ||
        dot(part.pose.rotation * engine.direction, nose) < 0.7 ||
        std::ranges::count(engine.propellants, "ElectricCharge", &Propellant::resource) > 0)
      continue;
    engines.push_back(i);
    if (has_engine(part, false)) lower_stage = std::max(lower_stage, drops[i]);
  }
  std::erase_if(engines, [&](PartIndex i) {
    const Part& part = craft.parts[i];
    return !part.engine_state().ignited && part.stage >= 0 && part.stage <= lower_stage;
  });
  return engines;
}

std::size_t mode_for(const Part& part, Regime regime) {
  const auto places = part.type->places<Engine>();
  const auto merit = [&](ModuleIndex place) {
    const Engine& engine = part.type->at<Engine>(place);
    return std::pair(is_jet(engine) != (regime == Regime::rockets),
                     regime == Regime::economy ? engine.isp(1) : engine.thrust);
  };
  return *std::ranges::max_element(places, {}, merit) - places.front();
}

void set_engines(Cockpit& cockpit, Regime regime) {
  const Craft& craft = cockpit.craft();
  const VesselId id = cockpit.vessel.id;
  for (const PartIndex i : find_usable_engines(craft, shielded_parts(craft))) {
    const Part& part = craft.parts[i];
    SetEngine command{id, part.id};
    const bool runs = regime >= Regime::mixed || has_engine(part, true);
    if (runs != part.engine_state().ignited) command.ignited = runs;
    if (part.type->engines_are_modes && mode_for(part, regime) != part.engine_mode())
      command.mode = mode_for(part, regime);
    if (command.ignited || command.mode) cockpit.commands.emplace_back(command);
  }
  for (const Part& part : craft.parts) {
    if (!part.state<Intake>().is_open)
      cockpit.commands.emplace_back(SetField{id, part.id, "intake", "is_open", 1});
  }
}

/// Whether all that a stage drops is empty tanks, burnt-out engines, or jets above their air.
bool is_spent(const Cockpit& cockpit, const std::vector<int>& drops, int stage) {
  const Craft& craft = cockpit.craft();
  bool has_tanks = false;
  bool has_fuel = false;
  bool has_jets = false;
  bool has_rocket = false;
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    if (drops[i] != stage) continue;
    if (part.type->has<CommandModule>()) return false;
    has_jets = has_jets || has_engine(part, true);
    const bool is_idle_motor =
        part.type->figures<Engine>().kind == EngineKind::solid && !part.engine_state().ignited;
    if (is_idle_motor && part.stage <= stage) continue;  // it only pushes the stage away
    has_rocket = has_rocket || (has_engine(part, false) &&
                                (part.engine().kind != EngineKind::solid || is_idle_motor));
    for (const Tank& tank : part.tanks) {
      if (!burns(craft, tank)) continue;
      has_tanks = true;
      has_fuel = has_fuel || tank.amount > 1e-3 * tank.capacity;
    }
  }
  if (has_jets && !has_rocket) return cockpit.gauges.air.density < flameout_density;
  return has_tanks && !has_fuel && !has_rocket;
}

double total_delta_v(Craft craft, Regime regime, StagePerformance StageReport::* by) {
  for (const PartIndex i : find_usable_engines(craft, std::vector<bool>(craft.parts.size()))) {
    Part& part = craft.parts[i];
    part.set("engine", "ignited", 1);
    if (part.type->engines_are_modes && mode_for(part, regime) != part.engine_mode()) {
      const auto places = part.type->places<Engine>();
      const std::size_t chosen = places.front() + mode_for(part, regime);
      for (const ModuleIndex place : places) part.state<Engine>(place).is_standby = place != chosen;
    }
  }
  double total = 0;
  for (const StageReport& stage : analyse_stages(craft)) total += (stage.*by).delta_v;
  return total;
}

}  // namespace

void Powerplant::run(Cockpit& cockpit, Regime wanted) {
  constexpr double look_interval = 2;  // s
  if (std::exchange(regime, wanted) != wanted) {
    set_engines(cockpit, regime);
  } else if (cockpit.now >= next_look && !cockpit.is_grounded()) {
    next_look = cockpit.now + look_interval;
    const std::vector<int> drops = drop_stages(cockpit.craft());
    const int stage = std::ranges::max(drops);
    if (stage < 0 || !is_spent(cockpit, drops, stage)) return;
    shed_from(cockpit, stage);
    regime = Regime::off;  // what was dropped may have covered an engine
  }
}

bool breathes_air(const Craft& craft, const Body& body) {
  const auto has_jet = [](const Part& part) { return has_engine(part, true); };
  return (body.atmosphere.has_oxygen && std::ranges::any_of(craft.parts, has_jet)) ||
         has_propeller(craft);
}

bool has_rockets(const Craft& craft) {
  return std::ranges::any_of(craft.parts, [](const Part& part) { return has_engine(part, false); });
}

double rocket_delta_v(Craft craft) {
  return total_delta_v(std::move(craft), Regime::rockets, &StageReport::vacuum);
}

double jet_delta_v(Craft craft) {
  return total_delta_v(std::move(craft), Regime::economy, &StageReport::jets);
}

int booster_stage(const Craft& craft) {
  const std::vector<int> drops = drop_stages(craft);
  if (std::ranges::max(drops) < 0) return Craft::stage_limit;
  const std::vector<bool> shielded = shielded_parts(craft);
  std::vector<int> gear_drops;
  for (std::size_t i = 0; i < drops.size(); ++i) {
    if (is_landing_gear(craft, craft.parts[i])) gear_drops.push_back(drops[i]);
  }
  if (gear_drops.empty()) return Craft::stage_limit;
  // It needs three wheels. A cockpit that can be ejected may take one of them with it.
  std::ranges::sort(gear_drops);
  const int gear_stage = gear_drops[std::min<std::size_t>(2, gear_drops.size() - 1)];
  int stage = Craft::stage_limit;
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    const auto is_fuel = [&](const Tank& tank) { return burns(craft, tank); };
    if (drops[i] > gear_stage && !shielded[i] && !part.type->has<CommandModule>() &&
        (part.type->has<Engine>() || std::ranges::any_of(part.tanks, is_fuel)))
      stage = std::min(stage, drops[i]);
  }
  return stage;
}

void shed_from(Cockpit& cockpit, int stage) {
  const Craft& craft = cockpit.craft();
  const std::vector<int> drops = drop_stages(craft);
  // Its solid motors push it clear.
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    if (drops[i] >= stage && part.stage == drops[i] &&
        part.type->figures<Engine>().kind == EngineKind::solid)
      cockpit.commands.emplace_back(SetEngine{cockpit.vessel.id, part.id, true});
  }
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const auto parent = craft.parts[i].parent;
    if (!parent || (drops[i] >= stage) == (drops[*parent] >= stage)) continue;
    // The joint is cut by whichever of its two parts that stage fires.
    const int cutting = std::max(drops[i], drops[*parent]);
    const bool is_own = craft.parts[i].stage == cutting && craft.parts[i].type->has<Decoupler>();
    cockpit.commands.emplace_back(
        Decouple{cockpit.vessel.id, craft.parts[is_own ? i : *parent].id});
  }
}

void start_up(Cockpit& cockpit) {
  const Craft& craft = cockpit.craft();
  bool lights = false;
  bool harms = false;
  for (const Part& part : craft.parts) {
    if (part.stage != craft.stages_left - 1 || part.stage < 0) continue;
    lights = lights || part.type->has<Engine>();
    harms = harms || part.type->has<Parachute>() || part.type->has<Decoupler>();
  }
  for (const Part& part : craft.parts) {
    if (part.type->has<Clamp>())
      cockpit.commands.emplace_back(Decouple{cockpit.vessel.id, part.id});
  }
  if (lights && !harms && cockpit.gauges.delta_v_spent == 0 && cockpit.acceleration() == 0)
    cockpit.commands.emplace_back(FireStage{cockpit.vessel.id});
}

void stow(Cockpit& cockpit) {
  for (const char* group : {"solar", "bays"})
    cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, group, false});
}

}  // namespace periapse::aeroplane
