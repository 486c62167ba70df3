#include "scenario/tables/mission_file.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "pilot/step.hpp"
#include "vessel/action_groups.hpp"
#include "vessel/part_names.hpp"

namespace periapse {
namespace {

using Key = TomlTable::Key;

void add_keys(std::vector<Key>& keys, const StepType& type) {
  for (const auto* list : {&type.required, &type.optional}) {
    std::ranges::copy_if(*list, std::back_inserter(keys),
                         [&](Key key) { return std::ranges::count(keys, key) == 0; });
  }
}

StepKind read_step_kind(const TomlTable& table) {
  // If a misspelling is why it is missing, that is the fault to name.
  if (!table.has("do")) {
    std::vector<Key> keys = {"do"};
    for (std::size_t kind = 0; kind < step_names().size(); ++kind)
      add_keys(keys, type_of(static_cast<StepKind>(kind)));
    table.allow(keys);
  }
  const std::string word = table.text("do");
  if (equal_ignoring_case(word, "circularize")) return StepKind::circularise;
  return static_cast<StepKind>(table.choose("do", word, step_names()));
}

BodyId read_body(const TomlTable& table, const System& system) {
  return value_or_refuse(system.find(table.text("body")), table.file(), table.line("body"));
}

std::optional<double> read_length(const TomlTable& table, Key key) {
  return table.has(key) ? std::optional(table.length(key)) : std::nullopt;
}

VesselId read_target(const TomlTable& table, const World& world, VesselId vessel) {
  const VesselId target =
      value_or_refuse(world.find(table.text("target")), table.file(), table.line("target"));
  if (target == vessel) table.refuse_at("target", "a vessel cannot be its own target");
  if (table.has("inclination"))
    table.refuse_at("inclination", "an ascent takes an inclination or a target, and not both");
  return target;
}

Place read_place(const TomlTable& table, const World& world) {
  if (!table.is_list("at"))
    return value_or_refuse(parse_place(world, table.text("at")), table.file(), table.line("at"));
  const std::vector<double> angles = table.numbers("at");
  if (angles.size() != 2) table.refuse_at("at", "write it as [latitude, longitude], in degrees");
  return {Place::Kind::point, to_radians(angles[0]), to_radians(std::remainder(angles[1], 360))};
}

AscentProfile read_profile(const TomlTable& table) {
  AscentProfile profile;
  for (const auto& [name, member, least, most, unit] : profile_keys()) {
    if (!table.has(name)) continue;
    if (unit == ProfileKey::Unit::si) profile.*member = table.number(name);
    if (unit == ProfileKey::Unit::length) profile.*member = table.length(name);
    if (unit == ProfileKey::Unit::degrees) profile.*member = table.angle(name);
  }
  return profile;
}

/// A craft from a modded game may have groups of its own.
std::string read_group(const TomlTable& table, const Craft& craft) {
  std::vector<Key> groups(action_groups.begin(), action_groups.end());
  for (const Part& part : craft.parts) {
    for (const GroupedAction& action : part.actions) {
      if (std::ranges::count(groups, action.group) == 0) groups.emplace_back(action.group);
    }
  }
  return std::string(groups[table.choose("group", table.text("group"), groups)]);
}

MissionStep read_step(const TomlTable& table, const World& world, VesselId vessel) {
  const System& system = world.system();
  MissionStep step{read_step_kind(table)};
  const StepType& type = type_of(step.kind);
  std::vector<Key> keys = {"do"};
  add_keys(keys, type);
  table.allow(keys);
  const auto takes = [&](Key key) {
    return table.has(key) || std::ranges::count(type.required, key) > 0;
  };
  if (takes("body")) step.body = read_body(table, system);
  if (takes("group")) step.group = read_group(table, *world.vessel(vessel).craft);
  if (takes("target")) step.target = read_target(table, world, vessel);
  if (takes("altitude")) step.altitude = table.length("altitude");
  if (takes("inclination")) step.inclination = table.angle("inclination", 0);
  if (takes("heading")) step.heading = table.angle("heading", 0);
  if (takes("speed")) step.speed = table.number("speed");
  if (takes("duration")) step.duration = table.duration("duration", system.calendar());
  if (takes("at")) step.at = read_place(table, world);
  for (const std::string& name : table.texts("via"))
    step.via.push_back(value_or_refuse(system.find(name), table.file(), table.line("via")));
  step.assists = table.flag("assists", false);
  step.flyby = table.flag("flyby", false);
  step.profile = read_profile(table);
  step.optimise = table.flag("optimise", false);
  if (const auto fault = find_fault(step)) table.refuse_at(fault->parameter, fault->cause);
  return step;
}

std::vector<PartId> read_intact_parts(const TomlTable& table, const Craft& craft) {
  std::vector<PartId> ids;
  const auto type_name = [](const Part& part) -> Key { return part.type->name; };
  for (const std::string& name : table.texts("intact")) {
    const std::size_t known = ids.size();
    for (const Part& part : craft.parts) {
      if (equal_ignoring_case(part.type->name, canonical_part_name(name))) ids.push_back(part.id);
    }
    if (ids.size() == known)
      table.refuse_at("intact", "the vessel has no part of the type " + quote(name) +
                                    suggest_among(name, craft.parts, type_name));
  }
  return ids;
}

Goal read_goal(const TomlTable& table, const System& system, const Craft& craft) {
  table.allow({"body", "situation", "lowest_periapsis", "highest_apoapsis", "intact"});
  Goal goal{.body = table.has("body") ? read_body(table, system) : BodyId{},
            .lowest_periapsis = read_length(table, "lowest_periapsis"),
            .highest_apoapsis = read_length(table, "highest_apoapsis"),
            .intact = read_intact_parts(table, craft)};
  std::array<Key, static_cast<std::size_t>(Situation::destroyed)> situations;
  for (std::size_t i = 0; i < situations.size(); ++i)
    situations[i] = to_string(static_cast<Situation>(i));
  for (const std::string& word : table.texts("situation"))
    goal.situations.push_back(static_cast<Situation>(table.choose("situation", word, situations)));
  return goal;
}

}  // namespace

Mission read_mission(const TomlTable& table, const World& world, VesselId vessel) {
  table.allow({"steps", "goal", "time_limit"});
  const Craft* craft = world.vessel(vessel).craft;
  if (craft == nullptr)
    table.refuse_at({}, "a mission is flown by the active vessel, which needs a craft");
  Mission mission;
  for (const TomlTable& step : table.tables("steps"))
    mission.steps.push_back(read_step(step, world, vessel));
  if (mission.steps.empty()) table.refuse_at({}, "the mission has no steps");
  if (table.has("goal")) mission.goal = read_goal(table.table("goal"), world.system(), *craft);
  if (table.has("time_limit"))
    mission.time_limit = table.duration("time_limit", world.system().calendar());
  if (mission.time_limit <= 0) table.refuse_at("time_limit", "a time limit must be above 0");
  return mission;
}

}  // namespace periapse
