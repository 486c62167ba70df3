#include "ksp/saved_modules.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "modules/kind.hpp"

namespace periapse::ksp {
namespace {

/// Cube A is the pose at the end of a part's clip. With no such cube, the clip only works a lamp.
bool is_lamp_clip(std::string_view game_module, const PartType& type) {
  return game_module == "ModuleAnimateGeneric" && !type.has<Bay>() &&
         !type.figures<Engine>().has_reverser &&
         std::ranges::count(type.cubes, "A", &DragCube::name) == 0;
}

/// Many of the game's actions share a name, so only the modules at `places` are asked.
template <class Places>
GroupedAction bind_action(const PartType& type, const Places& places, GroupedAction action) {
  for (const ModuleIndex place : places) {
    if (const ModuleAction* own = type.modules[place].kind->find_action(action.game_name))
      return {action.group, action.game_name, place, std::string(own->name)};
  }
  return action;
}

void read_actions(const ConfigNode& node, std::span<const ModuleIndex> places, Part& part) {
  const ConfigNode* actions = node.child("ACTIONS");
  if (actions == nullptr) return;
  for (const ConfigNode& action : actions->children) {
    for (const std::string_view group : split(action.text("actionGroup"), ",")) {
      if (group != "None")
        part.actions.push_back(
            bind_action(*part.type, places, {to_lower(group), std::string(action.name)}));
    }
  }
}

/// Empty for a field that the game does not save.
std::string_view key_of(const ModuleField& field, const ConfigNode& node) {
  return field.game_alias.empty() || node.find(field.game_name) != nullptr ? field.game_name
                                                                           : field.game_alias;
}

void read_state(const ConfigNode& node, Part& part, ModuleIndex place) {
  const Behaviour& kind = behaviour_of(part, place);
  for (const ModuleField& field : kind.fields) {
    const std::string_view key = key_of(field, node);
    if (key.empty() || node.text(key).empty()) continue;
    const ConfigValue& value = node.get(key);
    field.set(part, place,
              field.is_flag
                  ? static_cast<double>(value.flag())
                  : std::clamp(value.number() / field.game_scale, field.least, field.most));
  }
  if (kind.is_read_from(node.text("name")))
    part.modules[place].is_staged = node.flag("stagingEnabled", true);
  if (kind.read_saved != nullptr) kind.read_saved(node, part, place);
}

/// The inverse of `read_state`. A kind's own word on a key outranks its field's.
SavedKeys keys_of_state(const ConfigNode& node, const Part& part, ModuleIndex place) {
  const Behaviour& kind = behaviour_of(part, place);
  SavedKeys keys = kind.write_saved != nullptr ? kind.write_saved(node, part, place) : SavedKeys();
  for (const ModuleField& field : kind.fields) {
    const std::string_view key = key_of(field, node);
    if (key.empty() || std::ranges::count(keys, key, &SavedKey::key) > 0) continue;
    const double value = field.get(part, place);
    keys.push_back(field.is_flag ? SavedKey(key, value > 0)
                                 : SavedKey(key, scaled(value, field.game_scale)));
  }
  if (kind.is_read_from(node.text("name")))
    keys.emplace_back("stagingEnabled", part.modules[place].is_staged);
  return keys;
}

/// What a MODULE holds of the part as a whole.
SavedKeys keys_of_whole(std::string_view name, const Part& part) {
  if (name == "KOSNameTag") return {{"nameTag", part.tag}};
  if (name == "ModuleToggleCrossfeed") return {{"crossfeedStatus", part.crossfeed}};
  return {};
}

using Tally = std::map<std::string_view, ModuleIndex>;  // of the nodes of each kind so far

/// The modules that the next node, of this name, speaks for.
std::vector<ModuleIndex> places_for(std::string_view name, const Part& part, Tally& seen) {
  std::vector<ModuleIndex> places;
  for (ModuleIndex i = 0; i < part.modules.size() && !is_lamp_clip(name, *part.type); ++i) {
    const Behaviour& kind = behaviour_of(part, i);
    const auto own = part.type->places_of(kind.name);
    if (i != own.front() || !kind.answers_to(name)) continue;
    // A kind's nodes are its modules in order. A helper's belongs to the first.
    places.push_back(kind.is_read_from(name) ? std::min(i + seen[kind.name]++, own.back()) : i);
  }
  return places;
}

/// A part that a contract has made has no MODULEs until it is visited. A kind of module that has
/// changed gets them, and any other stays as the catalogue has it.
void add_missing_modules(Draft& node, const Part& before, const Part& part) {
  std::set<std::string_view> changed;
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const ConfigNode bare{"MODULE", {}, {{"name", game_name_of(*part.type, i), {}}}};
    if (keys_of_state(bare, before, i) != keys_of_state(bare, part, i))
      changed.insert(behaviour_of(part, i).name);
  }
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const std::string_view name = game_name_of(*part.type, i);
    if (!name.empty() && changed.contains(behaviour_of(part, i).name))
      node.add_child("MODULE").add({"name", name});
  }
}

}  // namespace

void read_saved_modules(const ConfigNode& node, Part& part) {
  read_actions(node, {}, part);
  Tally seen;
  for (const ConfigNode* module : node.children_named("MODULE")) {
    const std::string_view name = module->text("name");
    if (name == "KOSNameTag") part.tag = module->text("nameTag");
    if (name == "ModuleToggleCrossfeed")
      part.crossfeed = module->flag("crossfeedStatus", part.crossfeed);
    const std::vector<ModuleIndex> places = places_for(name, part, seen);
    for (const ModuleIndex place : places) read_state(*module, part, place);
    read_actions(*module, places, part);
  }
}

void write_saved_modules(Draft& node, const Part& before, const Part& part) {
  if (node.child("MODULE") == nullptr) add_missing_modules(node, before, part);
  // Several nodes may share a module's keys between them. One that none has goes in the first.
  std::map<std::pair<ModuleIndex, std::string_view>, std::pair<Draft*, std::string>> missing;
  std::set<std::pair<ModuleIndex, std::string_view>> present;
  Tally seen;
  for (Draft* module : node.children("MODULE")) {
    const std::string name(module->text("name"));
    module->set(changed_keys(keys_of_whole(name, before), keys_of_whole(name, part)));
    for (const ModuleIndex place : places_for(name, part, seen)) {
      const ConfigNode saved = module->config();
      const SavedKeys changes =
          changed_keys(keys_of_state(saved, before, place), keys_of_state(saved, part, place));
      module->update(changes);
      for (const auto& [key, text] : changes) {
        if (module->has(key)) present.emplace(place, key);
        missing.try_emplace({place, key}, module, text);
      }
    }
  }
  for (const auto& [which, value] : missing) {
    if (!present.contains(which)) value.first->set({which.second, value.second});
  }
}

GroupedAction find_saved_action(const ConfigNode& node, const Part& part,
                                std::string_view module_id, std::string_view game_name) {
  Tally seen;
  for (const ConfigNode* module : node.children_named("MODULE")) {
    const std::vector<ModuleIndex> places = places_for(module->text("name"), part, seen);
    if (module->text("persistentId") == module_id)
      return bind_action(*part.type, places, {{}, std::string(game_name)});
  }
  return {};
}

GroupedAction resolve_action(const PartType& type, const GroupedAction& named) {
  // Format 1 does not say whose toggle it was. In the group of the lights, these parts' is a
  // lamp's.
  const bool has_lamp = type.has<DockingPort>() || type.has<CommandModule>() || type.has<Wheel>();
  if (named.game_name == "ToggleAction" && named.group == "light" && has_lamp) return named;
  if (named.game_name == "ToggleAction") return main_action_of(type, named.group);
  return bind_action(
      type, std::views::iota(ModuleIndex{0}, static_cast<ModuleIndex>(type.modules.size())), named);
}

}  // namespace periapse::ksp
