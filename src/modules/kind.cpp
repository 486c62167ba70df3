// What can be done with any module, by its declaration alone.
#include "modules/kind.hpp"

#include <algorithm>

namespace periapse {
namespace {

bool is_listed(std::span<const std::string_view> patterns, std::string_view name) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : name == pattern;
  });
}

/// Folding the case of UTF-8 is slow, and a program nearly always spells a name as we do.
template <class Item, class Test>
const Item* find_named(std::span<const Item> items, std::string_view name, const Test& is_alias) {
  auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end() && !name.empty()) {
    found = std::ranges::find_if(items, [&](const Item& item) {
      return equal_ignoring_case(item.name, name) || is_alias(item);
    });
  }
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

const ModuleField* ModuleKind::find_field(std::string_view field_name) const {
  return find_named(std::span(fields), field_name, [&](const ModuleField& field) {
    return equal_ignoring_case(field.game_name, field_name) ||
           equal_ignoring_case(field.game_alias, field_name);
  });
}

const ModuleAction* ModuleKind::find_action(std::string_view action_name) const {
  return find_named(std::span(actions), action_name, [&](const ModuleAction& action) {
    return is_listed(action.game_names, action_name);
  });
}

const Behaviour* find_kind(std::string_view name) {
  return find_named(module_kinds(), name,
                    [&](const Behaviour& kind) { return kind.is_read_from(name); });
}

bool Behaviour::is_read_from(std::string_view game_module) const {
  return is_listed(game_modules, game_module);
}

bool Behaviour::answers_to(std::string_view game_module) const {
  return is_read_from(game_module) || is_listed(game_helpers, game_module);
}

std::string_view game_name_of(const PartType& type, ModuleIndex module) {
  const Behaviour& kind = behaviour_of(type.modules[module]);
  if (kind.game_name != nullptr) return kind.game_name(type, module);
  if (kind.game_modules.empty()) return {};
  return kind.game_modules[0].substr(0, kind.game_modules[0].find('*'));
}

std::ranges::iota_view<ModuleIndex, ModuleIndex> PartType::places_of(std::string_view kind) const {
  ModuleIndex first = 0;
  while (first < modules.size() && modules[first].kind->name != kind) ++first;
  ModuleIndex last = first;
  while (last < modules.size() && modules[last].kind == modules[first].kind) ++last;
  return {first, last};
}

bool PartType::is_stageable() const {
  // A port or a thruster is staged only where its file says so.
  return std::ranges::any_of(modules, [](const ModuleType& module) {
    return !behaviour_of(module).staged_action.empty() &&
           module.kind->name != DockingPort::kind_name && module.kind->name != Rcs::kind_name;
  });
}

void set_modules(PartType& type, const Behaviour& kind, std::vector<ModuleType> modules) {
  std::erase_if(type.modules, [&](const ModuleType& module) { return module.kind == &kind; });
  const auto place =
      std::ranges::upper_bound(type.modules, &kind, std::less<>(), &ModuleType::kind);
  type.modules.insert(place, std::move_iterator(modules.begin()),
                      std::move_iterator(modules.end()));
}

void imply_modules(PartType& type) {
  for (const Behaviour& kind : module_kinds()) {
    if (kind.is_implied != nullptr)
      set_modules(type, kind, std::vector(kind.is_implied(type) ? 1 : 0, kind.blank_type));
  }
}

void start_modules(Part& part) {
  part.modules.clear();
  for (const ModuleType& module : part.type->modules)
    part.modules.push_back(behaviour_of(module).blank);
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    if (const auto start = behaviour_of(part, i).start) start(part, i);
  }
}

double value_of(const ModuleAction& action, const Part& part, ModuleIndex place) {
  if (action.value) return *action.value;
  return behaviour_of(part, place).find_field(action.field)->get(part, place) > 0.5 ? 0 : 1;
}

bool has_busy_module(const Part& part) {
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const auto is_busy = behaviour_of(part, i).is_busy;
    if (is_busy != nullptr && is_busy(part, i)) return true;
  }
  return false;
}

GroupedAction main_action_of(const PartType& type, std::string group) {
  for (ModuleIndex i = 0; i < type.modules.size(); ++i) {
    const std::string_view action = behaviour_of(type.modules[i]).main_action;
    if (!action.empty()) return {std::move(group), "ToggleAction", i, std::string(action)};
  }
  return {std::move(group), "ToggleAction"};
}

Articulation Part::articulation() const {
  const auto& wing = type->figures<Wing>();
  const auto& servo = type->figures<Servo>();
  const Gimbal::State gimbal = state<Gimbal>().is_on ? state<Gimbal>() : Gimbal::State{};
  const Wing::State surface = state<Wing>();
  const double flap =
      wing.range > 0 ? surface.deflection * surface.overtravel + deployed_deflection(*this) : 0;
  return {deployment(), gimbal.pitch + (wing.normal.y < 0 ? -flap : flap), gimbal.yaw,
          (state<Servo>().position - servo.rest) * servo.unit() *
              (state<Servo>().is_inverted ? -1 : 1)};
}

void Part::set(std::string_view kind, std::string_view field, double value) {
  for (const ModuleIndex i : type->places_of(kind)) {
    if (const ModuleField* found = type->modules[i].kind->find_field(field))
      found->set(*this, i, value);
  }
}

}  // namespace periapse
