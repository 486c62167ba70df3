// The stored keys of craft. Those of part types are the catalogue's, and what compiling adds.
#pragma once

#include "periapse/craft.hpp"
#include "records/format_1.hpp"
#include "vessel/toml/part_fields.hpp"

namespace periapse {

/// Takes the catalogue's fields as they are in memory, since degrees would round.
template <class Field>
struct Unconverted {
  static constexpr bool is_reader = Field::is_reader;
  Field& field;

  void added(std::string_view key, auto& value) { field.added(key, value); }
  void operator()(std::string_view key, auto& value) { field(key, value); }
  template <class Value>
  void operator()(std::string_view key, Degrees<Value> angle) {
    field(key, angle.radians);
  }
  void shape(Shape& value) { field("shape", value); }
};

template <class Field, class Value>
  requires requires(Unconverted<Field> field, Value it) { describe(field, it); }
void persist(Field& field, Value& it) {
  Unconverted<Field> unconverted{field};
  describe(unconverted, it);
}

template <class Field>
void persist(Field& field, Tank& it) {
  Unconverted<Field> unconverted{field};
  describe(unconverted, it);
  field("unit_mass", it.unit_mass);
  field("flow", it.flow);
  field("locked", it.locked);
  field.added("specific_heat", it.specific_heat);
}

template <class Field>
void persist(Field& field, PartType& it) {
  Unconverted<Field> unconverted{field};
  describe(unconverted, it);
  field("known", it.known);
  field("unit_mass_properties", it.unit_mass_properties);
  field("reach", it.reach);
  field("sensor_reach", it.sensor_reach);
  field("baked_cubes", it.baked_cubes);
  if constexpr (Field::is_reader) {
    if (!field.holds_added(Antenna::kind_name)) add_later_modules(it);
    imply_modules(it);
  }
}

constexpr Words<6> words_for(const Shape& /*any*/) {
  return {"none", "cylinder", "cone", "slab", "sphere", "mesh"};
}

void persist(auto& field, TriangleMesh& it) {
  field("vertices", it.vertices);
  field("triangles", it.triangles);
  field("normals", it.normals);
}

void persist(auto& field, Mat3& it) {
  field("x", it.x);
  field("y", it.y);
  field("z", it.z);
}

void persist(auto& field, MassProperties& it) {
  field("mass", it.mass);
  field("centre", it.centre);
  field("inertia", it.inertia);
}

void persist(auto& field, GroupedAction& it) {
  field("group", it.group);
  field("name", it.game_name);
  field.added("module", it.module);
  field.added("action", it.action);
}

void persist(auto& field, FairingSection& it) {
  field("height", it.height);
  field("radius", it.radius);
}

void persist(auto& field, Authority& it) {
  field("is_on", it.is_on);
  field("limit", it.limit);
  field("pitches", it.pitches);
  field("yaws", it.yaws);
  field("rolls", it.rolls);
}

/// One module of a part, which is stored as its kind's fields.
struct StoredModule {
  Part* part;
  ModuleIndex place;
};

template <class Field>
void persist(Field& field, StoredModule& it) {
  field("is_staged", it.part->modules[it.place].is_staged);
  for (const ModuleField& own : behaviour_of(*it.part, it.place).fields) {
    if (own.store == nullptr) continue;
    // NOLINTNEXTLINE(misc-const-correctness): a reader changes it
    double value = own.get(*it.part, it.place);
    field(own.name, value);
    if constexpr (Field::is_reader) own.store(*it.part, it.place, value);
  }
}

/// A part's modules, by keys such as "engine 0".
struct StoredModules {
  Part* part;
};

void persist(auto& field, StoredModules& it) {
  for (ModuleIndex i = 0; i < it.part->modules.size(); ++i) {
    const std::string_view kind = behaviour_of(*it.part, i).name;
    // NOLINTNEXTLINE(misc-const-correctness): a reader changes it
    StoredModule module{it.part, i};
    field(fmt::format("{} {}", kind, i - it.part->type->places_of(kind).front()), module);
  }
}

template <class Field>
void persist_modules(Field& field, Part& it) {
  require(it.type != nullptr, "a part has no type");
  if constexpr (Field::is_reader) start_modules(it);
  // NOLINTNEXTLINE(misc-const-correctness): a reader changes it
  StoredModules modules{&it};
  if (field.holds_added("modules")) return field("modules", modules);
  FlatModules flat = flatten_modules(it);
  persist(field, flat);
  if constexpr (Field::is_reader) restore_modules(flat, it);
}

void persist(auto& field, CrewMember& it) {
  field("name", it.name);
  field("role", it.role);
  field("stars", it.stars);
  field("mass", it.mass);
  field("is_alive", it.is_alive);
}

void persist(auto& field, FieldTrack& it) {
  field("source", it.source);
  field("part", it.part);
  field("module", it.module);
  field("field", it.field);
  field("curve", it.curve);
  field("action", it.action);
  field("times", it.times);
}

/// In format 1, a craft's parts weighed the same with their seats full or empty.
template <class Field>
void persist_dry_mass(Field& field, Part& it) {
  if constexpr (!Field::is_reader) {
    if (!field.holds_added("crew")) return field("dry_mass", it.dry_mass - it.seating_mass());
  }
  field("dry_mass", it.dry_mass);
}

template <class Field>
void persist(Field& field, Part& it) {
  field("type", it.type);
  field("id", it.id);
  field("position", it.pose.position);
  field("rotation", it.pose.rotation);
  field("tag", it.tag);
  field("parent", it.parent);
  field("node", it.node);
  field("parent_node", it.parent_node);
  field("linked_to", it.linked_to);
  field("pipes_fuel", it.pipes_fuel);
  field("symmetry_group", it.symmetry_group);
  persist_dry_mass(field, it);
  field("tanks", it.tanks);
  field("crossfeed", it.crossfeed);
  field("flow_priority", it.flow_priority);
  field("variant", it.variant);
  field("stage", it.stage);
  field("actions", it.actions);
  persist_modules(field, it);
  field("temperature", it.temperature);
  field("shell", it.shell);
  field("shell_mass", it.shell_mass);
  if constexpr (Field::is_reader) it.internal_temperature = it.temperature;
  field.added("internal_temperature", it.internal_temperature);
  field.added("crew", it.crew);
  field.added("tracks", it.tracks);
}

void persist(auto& field, DockedVessel& it) {
  field("name", it.name);
  field("control", it.control);
  field("stages_left", it.stages_left);
  field("id", it.id);
}

void persist(auto& field, GroupState& it) {
  field("group", it.group);
  field("is_on", it.is_on);
}

void persist(auto& field, Craft& it) {
  field("name", it.name);
  field("parts", it.parts);
  field("control", it.control);
  field("stages_left", it.stages_left);
  field("docked", it.docked);
  field("physics", it.physics);
  field.added("groups", it.groups);
  field.added("life_support", it.life_support);
  field.added("deprivation", it.deprivation);
  field.added("exhausted", it.exhausted);
}

}  // namespace periapse
