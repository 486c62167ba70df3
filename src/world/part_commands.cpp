#include "world/part_commands.hpp"

#include <algorithm>

#include "core/suggestion.hpp"
#include "vessel/action_groups.hpp"
#include "vessel/crew.hpp"
#include "world/custody.hpp"
#include "world/editing.hpp"

namespace periapse {
namespace {

/// The edits that one command makes to one part.
struct PartEdits {
  const Part& part;
  PartIndex index;
  std::vector<Edit> edits = {};

  void set(ModuleIndex module, std::string_view field, double value) {
    edits.push_back({index, module, behaviour_of(part, module).find_field(field), value});
  }

  void perform(ModuleIndex module, const ModuleAction& action) {
    set(module, action.field, value_of(action, part, module));
  }

  template <class Figures>
  void set_each(std::string_view field, double value) {
    for (const ModuleIndex i : part.type->places<Figures>()) set(i, field, value);
  }

  template <class Figures>
  void set_authority(const std::optional<Authority>& authority) {
    if (!authority || !part.type->has<Figures>()) return;
    set_each<Figures>("limit", authority->limit);
    for (const auto& [field, flag] : {std::pair{"is_on", authority->is_on},
                                      {"pitches", authority->pitches},
                                      {"yaws", authority->yaws},
                                      {"rolls", authority->rolls}})
      set_each<Figures>(field, flag ? 1 : 0);
  }
};

/// `plan` lists its edits, and returns the error that stops them, if any.
template <class Plan>
Result<VesselId> edit_part(WorldState& world, VesselId id, PartId part, const Plan& plan) {
  if (auto error = check_has_parts(world, id)) return *error;
  const Craft& craft = *craft_of(world, id);
  const auto index = find_part(craft, part);
  if (!index) return index.error();
  PartEdits own{craft.parts[*index], *index};
  if (const std::string cause = plan(own); !cause.empty()) return Error{cause};
  return apply_edits(world, id, std::move(own.edits));
}

/// Calls `plan` for each module that a `SetField` or a `PerformAction` names.
template <class Kind, class Plan>
Result<VesselId> edit_modules(WorldState& world, const Kind& command, const Plan& plan) {
  return edit_part(world, command.vessel, command.part, [&](PartEdits& own) {
    const Behaviour* kind = find_kind(command.module);
    const auto places = own.part.type->places_of(kind != nullptr ? kind->name : "");
    if (kind == nullptr || places.empty())
      return "the part has no module " + quote(command.module) +
             suggest_among(command.module, own.part.type->modules,
                           [](const ModuleType& module) { return module.kind->name; });
    if (command.instance >= places.size())
      return fmt::format("the part has only {} of the module {}, counted from 0", places.size(),
                         quote(command.module));
    std::string cause;
    for (const ModuleIndex i : places) {
      if (command.instance.value_or(i - places.front()) == i - places.front())
        cause = plan(own, *kind, i);
    }
    return cause;
  });
}

const char* refusal_to_repack(const WorldState& world, VesselId id) {
  if (!can_repack(*craft_of(world, id))) return "nobody aboard can repack a parachute";
  return status_of(world, id).situation == Situation::flying
             ? "the crew cannot go out to repack while it flies through the air"
             : nullptr;
}

bool is_share(double value) { return value >= 0 && value <= 1; }

/// The field that a group works in a module with no need to say so; null if there is none.
const ModuleField* built_in_field(const Part& part, ModuleIndex module, std::string_view group) {
  const Behaviour& kind = behaviour_of(part, module);
  if (kind.built_in_group == nullptr || group.empty() || kind.built_in_group(part, module) != group)
    return nullptr;
  return kind.find_field(kind.find_action(kind.main_action)->field);
}

/// The fields that a group works with no need to say so, with their present values.
std::vector<Edit> built_in_members(const Craft& craft, std::string_view group) {
  std::vector<Edit> members;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    for (ModuleIndex module = 0; module < craft.parts[i].modules.size(); ++module) {
      if (const ModuleField* field = built_in_field(craft.parts[i], module, group))
        members.push_back({i, module, field, field->get(craft.parts[i], module)});
    }
  }
  return members;
}

bool is_on(const Edit& member) { return member.value > 0.5; }

void note_group(WorldState& world, VesselId id, const std::string& group, bool state) {
  relabel(world, id, [&](Craft& craft) {
    std::erase_if(craft.groups, [&](const GroupState& own) { return own.group == group; });
    craft.groups.push_back({group, state});
  });
}

}  // namespace

bool is_group_on(const Craft& craft, std::string_view group) {
  const auto switched = std::ranges::find(craft.groups, group, &GroupState::group);
  if (switched != craft.groups.end()) return switched->is_on;
  const std::vector<Edit> members = built_in_members(craft, group);
  return members.empty() ? group == "gear" : std::ranges::all_of(members, is_on);
}

Result<VesselId> execute(WorldState& world, const SetField& command) {
  return edit_modules(world, command, [&](PartEdits& own, const Behaviour& kind, ModuleIndex i) {
    const ModuleField* field = kind.find_field(command.field);
    if (field == nullptr || field->access == Access::hidden)
      return "that module has no field " + quote(command.field) +
             suggest_among(command.field, kind.fields, &ModuleField::name);
    if (field->access == Access::reading) return quote(command.field) + " can only be read";
    if (field->is_flag ? command.value != 0 && command.value != 1
                       : !(command.value >= field->least && command.value <= field->most))
      return quote(command.field) + (field->is_flag ? " must be 0 or 1"
                                                    : fmt::format(" must be from {:g} to {:g}",
                                                                  field->least, field->most));
    own.edits.push_back({own.index, i, field, command.value});
    return std::string();
  });
}

Result<VesselId> execute(WorldState& world, const PerformAction& command) {
  return edit_modules(world, command, [&](PartEdits& own, const Behaviour& kind, ModuleIndex i) {
    const ModuleAction* action = kind.find_action(command.action);
    if (action == nullptr)
      return "that module has no action " + quote(command.action) +
             suggest_among(command.action, kind.actions, &ModuleAction::name);
    if (action->name == "repack") {
      if (const char* cause = refusal_to_repack(world, command.vessel)) return std::string(cause);
    }
    own.perform(i, *action);
    return std::string();
  });
}

Result<VesselId> execute(WorldState& world, const TriggerGroup& command) {
  if (auto error = check_has_parts(world, command.vessel)) return *error;
  const Craft& craft = *craft_of(world, command.vessel);
  const std::string group = to_lower(command.group);
  // As in the game, its own members move as one: on, unless all are on already.
  std::vector<Edit> edits = built_in_members(craft, group);
  const bool was_on = is_group_on(craft, group);
  // The other groups' actions toggle, whatever `active` says.
  const bool is_built_in = std::ranges::count(built_in_groups, group) > 0;
  const bool toggled = edits.empty() ? !was_on : !std::ranges::all_of(edits, is_on);
  const bool state = is_built_in ? command.active.value_or(toggled) : toggled;
  std::erase_if(edits, [&](const Edit& edit) { return is_on(edit) == state; });
  for (Edit& edit : edits) edit.value = state ? 1 : 0;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    PartEdits own{craft.parts[i], i};
    for (const GroupedAction& grouped : own.part.actions) {
      if (grouped.group == group && !grouped.action.empty() &&
          built_in_field(own.part, grouped.module, group) == nullptr)
        own.perform(grouped.module,
                    *behaviour_of(own.part, grouped.module).find_action(grouped.action));
    }
    edits.insert(edits.end(), own.edits.begin(), own.edits.end());
  }
  if (state != was_on && std::ranges::count(action_groups, group) > 0)
    note_group(world, command.vessel, group, state);
  return apply_edits(world, command.vessel, std::move(edits), OnRefusal::skip);
}

Result<VesselId> execute(WorldState& world, const SetEngine& command) {
  return edit_part(world, command.vessel, command.part, [&](PartEdits& own) {
    const auto engines = own.part.type->places<Engine>();
    if (engines.empty()) return "the part has no engine";
    if (!is_share(command.thrust_limit.value_or(1))) return "a thrust limit must be from 0 to 1";
    if (command.mode >= engines.size()) return "the engine has no such mode";
    if (command.ignited) own.set_each<Engine>("ignited", *command.ignited ? 1 : 0);
    if (command.thrust_limit) own.set_each<Engine>("thrust_limit", *command.thrust_limit);
    if (command.mode)
      own.set(engines.front() + static_cast<ModuleIndex>(*command.mode), "is_standby", 0);
    return "";
  });
}

Result<VesselId> execute(WorldState& world, const SetPart& command) {
  auto done = edit_part(world, command.vessel, command.part, [&](PartEdits& own) {
    if (command.tag && command.tag->size() > World::name_limit) return "the tag is too long";
    if (!is_share(command.steering.value_or(Authority{}).limit) ||
        !is_share(command.thrusters.value_or(Authority{}).limit))
      return "the limit of its authority must be from 0 to 100%";
    own.set_authority<Gimbal>(command.steering);
    own.set_authority<ReactionWheel>(command.steering);
    own.set_authority<Wing>(command.steering);
    own.set_authority<Rcs>(command.thrusters);
    return "";
  });
  if (done && command.tag)
    relabel(world, command.vessel,
            [&](Craft& craft) { craft.parts[*find_part(craft, command.part)].tag = *command.tag; });
  return done;
}

Result<VesselId> execute(WorldState& world, const Deploy& command) {
  return edit_part(world, command.vessel, command.part, [&](PartEdits& own) {
    const double value = command.deployed ? 1 : 0;
    own.set_each<Fairing>("is_shed", value);
    own.set_each<Parachute>("is_armed", value);
    if (own.edits.empty()) own.set_each<Mechanism>("goal", value);
    return own.edits.empty() ? "the part has nothing to deploy" : "";
  });
}

}  // namespace periapse
