// Module: any of a part's modules, by what its kind declares.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/text.hpp"
#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto module_class = in_space_center(
    "Module",
    "Only the modules that have a counterpart here are listed. A field or an action answers to our "
    "name for it and to the game's id. Under the game's id, a field has the game's scale.");

struct ModuleKey {
  PartId part;
  ModuleIndex place = 0;
};

struct ModuleView : PartView {
  using Key = ModuleKey;
  ModuleView(Call& call, ModuleKey key)
      : PartView(call, key.part),
        place(key.place),
        kind(*type.modules.at(place).kind),
        instance(place - type.places_of(kind.name).front()) {}

  [[nodiscard]] const ModuleField* find_field(std::string_view name) const {
    const ModuleField* field = kind.find_field(name);
    return field != nullptr && field->access != ModuleField::Access::hidden ? field : nullptr;
  }

  [[nodiscard]] const ModuleField& field(std::string_view name) const {
    if (find_field(name) == nullptr) refuse_argument("the module has no field " + printable(name));
    return *find_field(name);
  }

  ModuleIndex place;
  const ModuleKind& kind;
  std::size_t instance;
};

using RemoteModule = Remote<module_class, ModuleView>;
using ThisModule = const RemoteModule&;
using Name = const std::string&;

/// With no name, all of them. The game has most of its kinds with and without effects.
std::vector<RemoteModule::Ref> modules_of(std::span<const Part> parts,
                                          std::optional<std::string_view> name = {}) {
  const auto plain = [](std::string_view full) {
    return full.substr(0, full.size() - (full.ends_with("FX") ? 2 : 0));
  };
  std::vector<RemoteModule::Ref> modules;
  for (const Part& part : parts) {
    for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
      const std::string_view own = game_name_of(*part.type, i);
      const bool is_named =
          !name || plain(*name) == plain(own) || name == part.type->modules[i].kind->name;
      if (!own.empty() && is_named) modules.push_back({{part.id, i}});
    }
  }
  return modules;
}

double scale_of(const ModuleField& field, std::string_view name) {
  return name == field.game_name ? field.game_scale : 1;
}

double number_in(ThisModule it, Name name) {
  return it.field(name).get(it.part, it.place) * scale_of(it.field(name), name);
}

std::string get_field(ThisModule it, Name name) {
  const double value = number_in(it, name);
  return it.field(name).is_flag ? (value > 0 ? "True" : "False") : fmt::format("{:g}", value);
}

void set_field(ThisModule it, Name name, double value) {
  it.game.order(SetField{it.vessel.id, it.part.id, std::string(it.kind.name), name,
                         value / scale_of(it.field(name), name), it.instance});
}

void set_field_to_text(ThisModule it, Name name, Name text) {
  const std::string word = to_lower(text);
  const auto value = parse_number(word == "true" ? "1" : (word == "false" ? "0" : word));
  if (!value) refuse_argument(printable(text) + " is no number or flag");
  set_field(it, name, *value);
}

template <bool ById>
std::vector<std::string> field_names(ThisModule it) {
  std::vector<std::string> names;
  for (const ModuleField& field : it.kind.fields) {
    if (field.access != ModuleField::Access::hidden)
      names.emplace_back(ById && !field.game_name.empty() ? field.game_name : field.name);
  }
  return names;
}

template <bool ById>
std::map<std::string, std::string> fields_of(ThisModule it) {
  std::map<std::string, std::string> values;
  for (const std::string& name : field_names<ById>(it)) values[name] = get_field(it, name);
  return values;
}

template <bool ById>
std::vector<std::string> actions_of(ThisModule it) {
  std::vector<std::string> names;
  names.reserve(it.kind.actions.size());
  for (const ModuleAction& action : it.kind.actions) {
    const bool has_id = ById && !action.game_names.empty() && !action.game_names[0].empty();
    names.emplace_back(has_id ? action.game_names[0] : action.name);
  }
  return names;
}

/// As in the game, a button that cannot work now does nothing.
void perform(Call& call, ThisModule it, const ModuleAction& action) {
  if (it.kind.find_field(action.field)->stale == Stale::joints) wait_a_tick(call);
  it.game.offer(PerformAction{it.vessel.id, it.part.id, std::string(it.kind.name),
                              std::string(action.name), it.instance});
}

void set_action(Call& call, ThisModule it, Name name, bool is_active) {
  const ModuleAction* action = it.kind.find_action(name);
  if (action == nullptr) refuse_argument("the module has no action " + printable(name));
  if (is_active) perform(call, it, *action);
}

/// This one button belongs to the vessel, and not to a module.
std::string control_title(ThisModule it) {
  if (it.kind.name == CommandModule::kind_name) return "Control From Here";
  return it.kind.name == DockingPort::kind_name ? "Control from Here" : "";
}

std::vector<std::string> events_of(ThisModule it) {
  std::vector<std::string> titles;
  titles.reserve(it.kind.actions.size() + 1);
  for (const ModuleAction& action : it.kind.actions)
    titles.push_back(title_of(it.type, it.place, action));
  titles.push_back(control_title(it));
  std::erase(titles, "");
  return titles;
}

void trigger_event(Call& call, ThisModule it, Name title) {
  if (std::ranges::count(events_of(it), title) == 0)
    refuse_operation(fmt::format("{} has no event here named {}", game_name_of(it.type, it.place),
                                 printable(title)));
  const auto action = std::ranges::find(it.kind.actions, title, [&](const ModuleAction& own) {
    return title_of(it.type, it.place, own);
  });
  if (action != it.kind.actions.end()) return perform(call, it, *action);
  it.game.order(ControlFrom{it.vessel.id, it.part.id});
}

/// kRPC has each of these twice: by name, and by id.
void serve_fields(Members& module, const char* key, const std::array<std::string_view, 8>& names) {
  module.method(names[0], {key},
                [](ThisModule it, Name name) { return it.find_field(name) != nullptr; });
  module.method(names[1], {key}, &get_field);
  module.method(names[2], {key, "value"},
                [](ThisModule it, Name name, bool value) { set_field(it, name, value ? 1 : 0); });
  module.method(names[3], {key, "value"},
                [](ThisModule it, Name name, int value) { set_field(it, name, value); });
  module.method(names[4], {key, "value"},
                [](ThisModule it, Name name, Float value) { set_field(it, name, value); });
  module.method(names[5], {key, "value"}, &set_field_to_text);
  module.method(names[6], {key},
                [](ThisModule it, Name name) { return it.kind.find_action(name) != nullptr; });
  module.method(names[7], {key, {"value", 1.0}}, &set_action);
}

// From 0.7, a field and an action are objects.

constexpr auto part_field_class = in_space_center("PartField", "");
constexpr auto action_class = in_space_center("PartAction", "");
constexpr auto field_types =
    in_space_center("FieldType", "Boolean Integer Float Double String Unknown");
enum class FieldType : std::uint8_t { boolean, integer, single };
const Declaration& declaration_of(FieldType /*any*/) { return field_types; }

/// `place` is in the list that `Names` gives.
struct MemberKey {
  ModuleKey module;
  std::uint32_t place = 0;
};

template <std::vector<std::string> (*Names)(ThisModule)>
struct MemberView {
  using Key = MemberKey;
  MemberView(Call& call, MemberKey own)
      : key(own.module), module(call, key), name(Names(module).at(own.place)) {}

  ModuleKey key;
  RemoteModule module;
  std::string name;
};

template <const Declaration& Class, auto Names>
Members serve_members(Table& table, std::string_view list) {
  using Member = Remote<Class, MemberView<Names>>;
  Members(table, module_class).get(list, [](ThisModule it) {
    std::vector<typename Member::Ref> all(Names(it).size());
    for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = {{{it.part.id, it.place}, i}};
    return all;
  });
  Members member(table, Class);
  member.get("Module", [](const Member& it) { return RemoteModule::Ref{it.key}; });
  for (const char* name : {"Name", "GuiName"})
    member.get(name, [](const Member& it) { return it.name; });
  return member;
}

void serve_member_objects(Table& table) {
  using ThisField = const Remote<part_field_class, MemberView<field_names<true>>>&;
  using ThisAction = const Remote<action_class, MemberView<actions_of<true>>>&;
  Members field = serve_members<part_field_class, field_names<true>>(table, "FieldList");
  field.get("Visible", [](ThisField /*it*/) { return true; });
  field.get("Type", [](ThisField it) {
    return it.module.field(it.name).is_flag ? FieldType::boolean : FieldType::single;
  });
  field.get("Value", [](ThisField it) { return get_field(it.module, it.name); });
  field.set("Value", [](ThisField it, Name text) { set_field_to_text(it.module, it.name, text); });
  field.get("BoolValue", [](ThisField it) { return number_in(it.module, it.name) > 0; });
  field.set("BoolValue",
            [](ThisField it, bool flag) { set_field(it.module, it.name, flag ? 1 : 0); });
  field.get<Float>("FloatValue", [](ThisField it) { return number_in(it.module, it.name); });
  field.set("FloatValue", [](ThisField it, Float value) { set_field(it.module, it.name, value); });
  serve_members<action_class, actions_of<true>>(table, "ActionList")
      .set("Activated", [](Call& call, ThisAction it, bool is_active) {
        set_action(call, it.module, it.name, is_active);
      });
}

constexpr auto light_class = in_space_center("Light", "It draws charge, and lights nothing.");

bool has_light(const PartType& type) { return !type.places_of("light").empty(); }

void serve_lights(Table& table) {
  using ThisLight = const Remote<light_class, PartView>&;
  Members light = serve_fitting<light_class, has_light>(table, "Light", "Lights");
  light.get("Active", [](ThisLight it) {
    const ModuleIndex place = it.type.places_of("light").front();
    return it.type.modules[place].kind->find_field("is_on")->get(it.part, place) > 0;
  });
  light.set("Active", [](ThisLight it, bool is_on) {
    it.game.order(SetField{it.vessel.id, it.part.id, "light", "is_on", is_on ? 1.0 : 0.0});
  });
}

}  // namespace

void serve_modules(Table& table) {
  serve_lights(table);
  serve_member_objects(table);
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
  module.get("Name", [](ThisModule it) { return std::string(game_name_of(it.type, it.place)); });
  module.get("Part", [](ThisModule it) { return PartRef{it.part.id}; });
  module.get("Events", &events_of);
  module.method("HasEvent", {"name"}, [](ThisModule it, Name title) {
    return std::ranges::count(events_of(it), title) > 0;
  });
  module.method("TriggerEvent", {"name"}, &trigger_event);
  module.get("Fields", &fields_of<false>);
  module.get("FieldsById", &fields_of<true>);
  module.get("Actions", &actions_of<false>);
  module.get("ActionsById", &actions_of<true>);
  serve_fields(module, "name",
               {"HasField", "GetField", "SetFieldBool", "SetFieldInt", "SetFieldFloat",
                "SetFieldString", "HasAction", "SetAction"});
  serve_fields(module, "id",
               {"HasFieldWithId", "GetFieldById", "SetFieldBoolById", "SetFieldIntById",
                "SetFieldFloatById", "SetFieldStringById", "HasActionWithId", "SetActionById"});
}

}  // namespace periapse::krpc
