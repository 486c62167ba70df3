#include "records/format_1.hpp"

#include <algorithm>
#include <map>

#include "ksp/saved_modules.hpp"
#include "modules/kind.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse {
namespace {

void copy_added_figures(ModuleType& from, ModuleType& to) {
  const FigureList sources = behaviour_of(from).list_figures(from);
  const FigureList targets = behaviour_of(to).list_figures(to);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto copy = [&]<class Place>(Place target) {
      if constexpr (std::is_pointer_v<Place>) *target = *std::get<Place>(sources[i].place);
    };
    if (sources[i].is_added) std::visit(copy, targets[i].place);
  }
}

}  // namespace

void add_later_modules(PartType& type) {
  static const Catalogue stock = built_in_catalogue();
  const Catalogue::Entry same = stock.find(type.name);
  if (same == nullptr || same->title != type.title) return;
  std::map<const ModuleKind*, std::size_t> seen;
  for (ModuleType module : same->modules) {
    const auto places = type.places_of(module.kind->name);
    const std::size_t instance = seen[module.kind]++;
    if (module.kind > find_kind(Mechanism::kind_name)) {
      type.modules.push_back(module);
    } else if (instance < places.size()) {
      copy_added_figures(module, type.modules[places[static_cast<std::ptrdiff_t>(instance)]]);
    }
  }
  type.maximum_internal_temperature = same->maximum_internal_temperature;
  type.specific_heat = same->specific_heat;
  type.conductivity = same->conductivity;
  type.skin_conduction = same->skin_conduction;
  type.cost = same->cost;
  type.game_modules = same->game_modules;
  type.menu_labels = same->menu_labels;
}

FlatModules flatten_modules(const Part& part) {
  const Engine::State engine = part.engine_state();
  const Parachute::State canopy = part.state<Parachute>();
  std::optional<double> goal;
  if (canopy.is_armed || part.is_moving()) goal = part.is_deployed() ? 1 : 0;
  return {engine.ignited,
          part.engine_mode(),
          engine.thrust_limit,
          part.steering(),
          part.state<Rcs>(),
          engine.spool,
          part.state<Generator>().is_extended ? 1 : part.deployment(),
          goal,
          canopy.is_spent || part.state<DockingPort>().is_parting};
}

void restore_modules(const FlatModules& flat, Part& part) {
  const PartType& type = *part.type;
  const auto set_each = [&]<class Figures, class Value>(const Value& value) {
    for (const ModuleIndex i : type.places<Figures>())
      static_cast<Value&>(part.state<Figures>(i)) = value;
  };
  for (std::size_t mode = 0; const ModuleIndex i : type.places<Engine>()) {
    const bool is_standby = type.engines_are_modes && mode++ != flat.engine_mode;
    part.state<Engine>(i) = {flat.ignited, is_standby, flat.thrust_limit,
                             is_standby ? 0 : flat.spool};
  }
  set_each.operator()<Gimbal>(flat.steering);
  set_each.operator()<ReactionWheel>(flat.steering);
  set_each.operator()<Wing>(flat.steering);
  set_each.operator()<Rcs>(flat.thrusters);
  set_each.operator()<Mechanism>(
      Mechanism::State{flat.deployment, flat.deploying_to.value_or(flat.deployment)});
  set_each.operator()<Generator>(Generator::State{flat.deployment == 1 && !type.has<Mechanism>()});
  set_each.operator()<DockingPort>(DockingPort::State{flat.spent});
  for (const ModuleIndex i : type.places<Parachute>()) {
    Parachute::State& canopy = part.state<Parachute>(i);
    canopy.deployment = flat.deployment;
    canopy.is_armed = flat.deploying_to.has_value();
    canopy.is_spent = flat.spent;
  }
  for (GroupedAction& action : part.actions) action = ksp::resolve_action(type, action);
}

void restore_burned(FlightState& flight) {
  std::size_t next = 0;
  for (const Part& part : flight.craft.parts) {
    for (const ModuleIndex i : part.type->places<Engine>()) {
      if (!part.state<Engine>(i).is_lit() && next <= flight.burned.size())
        flight.burned.insert(flight.burned.begin() + static_cast<std::ptrdiff_t>(next), 0);
      ++next;
    }
  }
}

}  // namespace periapse
