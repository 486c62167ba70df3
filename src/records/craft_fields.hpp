// The stored keys of craft. Those of part types are the catalogue's, and what compiling adds.
#pragma once

#include "ksp/actions.hpp"
#include "periapse/craft.hpp"
#include "schema/reader.hpp"
#include "vessel/toml/part_fields.hpp"

namespace periapse {

/// Takes the catalogue's fields as they are in memory, since degrees would round.
template <class Field>
struct Unconverted {
  Field& field;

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

constexpr Words<9> words_for(Switch /*any*/) {
  return {"main",     "nothing",   "deployment", "ignition", "engine_mode",
          "steering", "thrusters", "crossfeed",  "release"};
}

template <class Field>
void persist(Field& field, Action& it) {
  field("group", it.group);
  field("name", it.name);
  // Format 1 has only the game's name for it.
  if constexpr (std::same_as<Field, schema::Reader>) it = ksp::action_named(it.group, it.name);
  field.added("target", it.target);
  field.added("setting", it.setting);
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

void persist(auto& field, Part& it) {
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
  field("dry_mass", it.dry_mass);
  field("tanks", it.tanks);
  field("crossfeed", it.crossfeed);
  field("flow_priority", it.flow_priority);
  field("variant", it.variant);
  field("stage", it.stage);
  field("actions", it.actions);
  field("ignited", it.ignited);
  field("engine_mode", it.engine_mode);
  field("thrust_limit", it.thrust_limit);
  field("steering", it.steering);
  field("thrusters", it.thrusters);
  field("spool", it.spool);
  field("deployment", it.deployment);
  field("deploying_to", it.deploying_to);
  field("spent", it.spent);
  field("temperature", it.temperature);
  field("shell", it.shell);
  field("shell_mass", it.shell_mass);
}

void persist(auto& field, DockedVessel& it) {
  field("name", it.name);
  field("control", it.control);
  field("stages_left", it.stages_left);
  field("id", it.id);
}

void persist(auto& field, Craft& it) {
  field("name", it.name);
  field("parts", it.parts);
  field("control", it.control);
  field("stages_left", it.stages_left);
  field("docked", it.docked);
  field("physics", it.physics);
}

}  // namespace periapse
