#include "records/format_1.hpp"

#include <algorithm>

#include "ksp/saved_modules.hpp"
#include "modules/kind.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse {

void add_later_modules(PartType& type) {
  static const Catalogue stock = built_in_catalogue();
  const Catalogue::Entry same = stock.find(type.name);
  if (same == nullptr || same->title != type.title) return;
  for (const ModuleType& module : same->modules) {
    if (module.kind > find_kind(Mechanism::kind_name)) type.modules.push_back(module);
  }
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
          part.deployment(),
          goal,
          canopy.is_spent || part.state<DockingPort>().is_parting};
}

void restore_modules(const FlatModules& flat, Part& part) {
  const PartType& type = *part.type;
  const auto set_each = [&]<class Figures>(const typename Figures::State& state) {
    for (const ModuleIndex i : type.places<Figures>()) part.state<Figures>(i) = state;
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
  set_each.operator()<Mechanism>({flat.deployment, flat.deploying_to.value_or(flat.deployment)});
  set_each.operator()<Parachute>({flat.deployment, flat.deploying_to.has_value(), flat.spent});
  set_each.operator()<DockingPort>({flat.spent});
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
