// Module, with its events and actions.
#include "services/modules.hpp"

#include <algorithm>

#include "periapse/text.hpp"
#include "services/control.hpp"
#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto part_event_class = in_space_center("PartEvent", "");
constexpr auto action_class = in_space_center("PartAction", "");
constexpr auto grouped_action_record = in_space_center("ActionGroupAction", "Part Module Name Id");

using ThisModule = const RemoteModule&;
using Name = const std::string&;
using Buttons = std::vector<MenuButton> Menu::*;

/// With no name, all of them.
std::vector<RemoteModule::Ref> modules_of(std::span<const Part> parts,
                                          std::optional<std::string_view> name = {}) {
  std::vector<RemoteModule::Ref> modules;
  for (const Part& part : parts) {
    const std::vector<std::string_view> names = module_names(*part.type);
    const auto ours = part.type->places_of(name.value_or(""));
    for (std::uint32_t i = 0; i < names.size(); ++i) {
      const bool is_ours = std::ranges::any_of(
          ours, [&](ModuleIndex place) { return menu_index_of(*part.type, place) == i; });
      if (!name || is_ours || plain_name(*name) == plain_name(names[i]))
        modules.push_back({{part.id, i}});
    }
  }
  return modules;
}

/// The action of our module that it performs; null if there is none.
const ModuleAction* own_action(ThisModule it, const MenuButton& button) {
  if (button.press != nullptr || it.kind == nullptr) return nullptr;
  return it.kind->find_action(button.own.empty() ? button.id : button.own);
}

/// The menu leaves out a button that would change nothing.
bool is_active(ThisModule it, const MenuButton& button) {
  if (button.is_shown != nullptr) return button.is_shown(it);
  const ModuleAction* action = own_action(it, button);
  if (action == nullptr) return it.kind != nullptr || button.press != nullptr;
  const ModuleField& field = *it.kind->find_field(action->field);
  if (!action->value) return true;
  return field.get(it.part, it.place) != *action->value &&
         (field.refusal == nullptr ||
          field.refusal(it.part, it.place, *action->value, false) == nullptr);
}

/// As in the game, one that cannot work now does nothing.
void press(Call& call, ThisModule it, const MenuButton& button, bool state = true) {
  if (button.press != nullptr) return button.press(it);
  const ModuleAction* action = own_action(it, button);
  if (action == nullptr)
    refuse_operation(printable(button.title) + " is not modelled for this part");
  if (button.follows_state)
    return write_field(it, it.kind->name, action->field, state ? 1 : 0, it.instance());
  if (it.kind->find_field(action->field)->stale == Stale::joints) wait_a_tick(call);
  it.game.offer(PerformAction{it.vessel.id, it.part.id, std::string(it.kind->name),
                              std::string(action->name), it.instance()});
}

/// All of its actions, or those of its events that the menu shows now.
template <Buttons Which>
std::vector<MenuButton> buttons_of(ThisModule it) {
  std::vector<MenuButton> buttons = it.menu.*Which;
  std::erase_if(buttons, [&](const MenuButton& button) {
    return Which == &Menu::events && !is_active(it, button);
  });
  return buttons;
}

template <Buttons Which>
std::optional<MenuButton> find_button(ThisModule it, Name name) {
  for (const MenuButton& button : buttons_of<Which>(it)) {
    if (button.title == name || button.id == name) return button;
  }
  const ModuleAction* ours = Which == &Menu::actions ? own_action(it, {name, {}}) : nullptr;
  return ours != nullptr ? std::optional(MenuButton{ours->name, {}}) : std::nullopt;
}

template <Buttons Which>
void press_named(Call& call, ThisModule it, Name name, bool state) {
  const auto button = find_button<Which>(it, name);
  if (!button) refuse_operation("the module's menu has no " + printable(name) + " now");
  press(call, it, *button, state);
}

template <Buttons Which, auto Label>
std::vector<std::string> labels_in(ThisModule it) {
  std::vector<std::string> labels;
  for (const MenuButton& button : buttons_of<Which>(it)) labels.emplace_back(button.*Label);
  return labels;
}

/// kRPC has each of these twice: by name, and by id.
template <auto Label>
void serve_named_buttons(Members& module, const char* key, const std::string& has,
                         const std::string& by) {
  module.get("Events" + by, &labels_in<&Menu::events, Label>);
  module.get("Actions" + by, &labels_in<&Menu::actions, Label>);
  module.method("HasEvent" + has, {key}, [](ThisModule it, Name name) {
    return find_button<&Menu::events>(it, name).has_value();
  });
  module.method("HasAction" + has, {key}, [](ThisModule it, Name name) {
    return find_button<&Menu::actions>(it, name).has_value();
  });
  module.method("TriggerEvent" + by, {key}, [](Call& call, ThisModule it, Name name) {
    press_named<&Menu::events>(call, it, name, true);
  });
  module.method("SetAction" + by, {key, {"value", 1.0}}, &press_named<&Menu::actions>);
}

struct ButtonKey {
  ModuleKey module;
  std::uint32_t index = 0;
};

template <Buttons Which>
struct ButtonView {
  using Key = ButtonKey;
  ButtonView(Call& call, ButtonKey key)
      : module(call, key.module), button((module.menu.*Which).at(key.index)) {}

  RemoteModule module;
  MenuButton button;
};

template <const Declaration& Class, Buttons Which>
Members serve_buttons(Table& table, std::string_view list) {
  using Button = Remote<Class, ButtonView<Which>>;
  Members(table, module_class).get(list, [](ThisModule it) {
    std::vector<typename Button::Ref> all((it.menu.*Which).size());
    for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = {{it.key, i}};
    return all;
  });
  Members members(table, Class);
  members.get("Module", [](const Button& it) { return RemoteModule::Ref{it.module.key}; });
  members.get("Name", [](const Button& it) { return std::string(it.button.id); });
  members.get("GuiName", [](const Button& it) { return it.button.title; });
  return members;
}

void serve_button_objects(Table& table) {
  using ThisEvent = const Remote<part_event_class, ButtonView<&Menu::events>>&;
  using ThisAction = const Remote<action_class, ButtonView<&Menu::actions>>&;
  Members event = serve_buttons<part_event_class, &Menu::events>(table, "EventList");
  event.get("Visible", [](ThisEvent /*it*/) { return true; });
  event.get("Active", [](ThisEvent it) { return is_active(it.module, it.button); });
  event.method("Trigger", {}, [](Call& call, ThisEvent it) { press(call, it.module, it.button); });
  serve_buttons<action_class, &Menu::actions>(table, "ActionList")
      .set("Activated",
           [](Call& call, ThisAction it, bool state) { press(call, it.module, it.button, state); });
}

using GroupedRecord =
    Record<grouped_action_record, PartRef, Nullable<RemoteModule::Ref>, std::string, std::string>;

/// Many of the game's actions share an id, so its module is the first that does what it does.
GroupedRecord describe_action(Call& call, const Part& part, const GroupedAction& grouped) {
  for (const RemoteModule::Ref ref : modules_of({&part, 1})) {
    const RemoteModule module(call, ref.key);
    const auto button = std::ranges::find(module.menu.actions, grouped.game_name, &MenuButton::id);
    if (button == module.menu.actions.end()) continue;
    const bool is_ours = own_action(module, *button) != nullptr;
    if (!is_ours || (!grouped.action.empty() && module.place == grouped.module))
      return {{{part.id}, {ref}, button->title, grouped.game_name}};
  }
  return {{{part.id}, {}, grouped.game_name, grouped.game_name}};
}

std::vector<GroupedRecord> actions_in_group(Call& call, const RemoteControl& it,
                                            std::uint32_t number) {
  const std::string group = custom_group(number);
  std::vector<GroupedRecord> found;
  for (const Part& part : it.parts().parts) {
    for (const GroupedAction& grouped : part.actions) {
      if (grouped.group == group) found.push_back(describe_action(call, part, grouped));
    }
  }
  return found;
}

}  // namespace

ModuleView::ModuleView(Call& call, ModuleKey module_key)
    : PartView(call, module_key.part), key(module_key), menu(menu_of(part, key.index)) {
  const auto found = place_of(type, key.index, menu.kind);
  if (!found) return;
  place = *found;
  kind = type.modules[place].kind;
}

void serve_modules(Table& table) {
  serve_button_objects(table);
  Members(table, classes::control)
      .method("GetActionGroupActions", {"group"}, &actions_in_group)
      .only(Dialect::protocol_1);
  Members(table, classes::part).get("Modules", [](const RemotePart& it) {
    return modules_of({&it.part, 1});
  });
  Members parts(table, parts_class);
  parts.method("ModulesWithName", {"moduleName"},
               [](const RemoteParts& it, Name name) { return modules_of(it.parts().parts, name); });
  parts.method("WithModule", {"moduleName"}, [](const RemoteParts& it, Name name) {
    std::vector<PartRef> found;
    for (const RemoteModule::Ref module : modules_of(it.parts().parts, name)) {
      if (found.empty() || found.back().key != module.key.part) found.push_back({module.key.part});
    }
    return found;
  });
  Members module(table, module_class);
  module.get("Name",
             [](ThisModule it) { return std::string(module_names(it.type)[it.key.index]); });
  module.get("Part", [](ThisModule it) { return PartRef{it.part.id}; });
  serve_named_buttons<&MenuButton::title>(module, "name", "", "");
  serve_named_buttons<&MenuButton::id>(module, "id", "WithId", "ById");
}

}  // namespace periapse::krpc
