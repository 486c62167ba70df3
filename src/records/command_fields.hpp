// The stored keys of commands. A new field is one line here.
#pragma once

#include "periapse/commands.hpp"
#include "pilot/node_fields.hpp"
#include "vessel/toml/part_fields.hpp"

namespace periapse {

constexpr Words<12> words_for(Hold /*any*/) {
  return {"off",        "attitude",   "direction",        "node",
          "prograde",   "retrograde", "normal",           "anti_normal",
          "radial_out", "radial_in",  "surface_prograde", "surface_retrograde"};
}

void persist(auto& field, Controls& it) {
  field("throttle", it.throttle);
  field("rotation", it.rotation);
  field("translation", it.translation);
  field("wheel_throttle", it.wheel_throttle);
  field("wheel_steering", it.wheel_steering);
  field("rcs", it.rcs);
  field("brakes", it.brakes);
  field("hold", it.hold);
  field("direction", it.direction);
  field("roof", it.roof);
  field("keep_flying", it.keep_flying);
  field.added("trim", it.trim);
  field.added("custom_axes", it.custom_axes);
  field.added("assist", it.assist);
  field.added("is_brisk", it.is_brisk);
}

void persist(auto& field, SurfacePoint& it) {
  field("latitude", it.latitude);
  field("longitude", it.longitude);
  field("altitude", it.altitude);
}

void persist(auto& field, Resting& it) {
  field("point", it.point);
  field("splashed", it.splashed);
  field.added("ground_normal", it.ground_normal);
}

constexpr Words<3> words_for(const Placement& /*any*/) { return {"state", "conic", "resting"}; }

void persist(auto& field, AddVessel& it) {
  field("name", it.name);
  field("body", it.body);
  field("placement", it.placement);
  field("craft", it.craft);
  field("attitude", it.attitude);
  field("spin", it.spin);
}

void persist(auto& field, PlaceVessel& it) {
  field("vessel", it.vessel);
  field("body", it.body);
  field("placement", it.placement);
}

void persist(auto& field, SetNodes& it) {
  field("vessel", it.vessel);
  field("nodes", it.nodes);
}

void persist(auto& field, FireStage& it) { field("vessel", it.vessel); }

void persist(auto& field, Decouple& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("impulse", it.impulse);
}

void persist(auto& field, Dock& it) {
  field("vessel", it.vessel);
  field("port", it.port);
  field("other", it.other);
  field("other_port", it.other_port);
}

void persist(auto& field, SetControls& it) {
  field("vessel", it.vessel);
  field("controls", it.controls);
}

void persist(auto& field, SetEngine& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("ignited", it.ignited);
  field("thrust_limit", it.thrust_limit);
  field("mode", it.mode);
}

void persist(auto& field, Deploy& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("deployed", it.deployed);
}

void persist(auto& field, TriggerGroup& it) {
  field("vessel", it.vessel);
  field("group", it.group);
  field("active", it.active);
}

void persist(auto& field, TransferResource& it) {
  field("vessel", it.vessel);
  field("from", it.from);
  field("to", it.to);
  field("resource", it.resource);
  field("amount", it.amount);
}

void persist(auto& field, AddResource& it) {
  field("vessel", it.vessel);
  field("resource", it.resource);
  field("amount", it.amount);
}

void persist(auto& field, Tow& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("other", it.other);
  field("other_part", it.other_part);
  field("length", it.length);
}

void persist(auto& field, CastOff& it) {
  field("vessel", it.vessel);
  field("part", it.part);
}

void persist(auto& field, RemoveVessel& it) { field("vessel", it.vessel); }

void persist(auto& field, RenameVessel& it) {
  field("vessel", it.vessel);
  field("name", it.name);
}

void persist(auto& field, SetPart& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("tag", it.tag);
  field("steering", it.steering);
  field("thrusters", it.thrusters);
}

void persist(auto& field, ControlFrom& it) {
  field("vessel", it.vessel);
  field("part", it.part);
}

void persist(auto& field, LockTank& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("resource", it.resource);
  field("locked", it.locked);
}

void persist(auto& field, SetField& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("module", it.module);
  field("field", it.field);
  field("value", it.value);
  field("instance", it.instance);
}

void persist(auto& field, PerformAction& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("module", it.module);
  field("action", it.action);
  field("instance", it.instance);
}

void persist(auto& field, TransferCrew& it) {
  field("vessel", it.vessel);
  field("name", it.name);
  field("to", it.to);
}

void persist(auto& field, SetLoad& it) {
  field("vessel", it.vessel);
  field("force", it.force);
  field("torque", it.torque);
}

void persist(auto& field, SetTracks& it) {
  field("vessel", it.vessel);
  field("part", it.part);
  field("tracks", it.tracks);
}

void persist(auto& field, OrientVessel& it) {
  field("vessel", it.vessel);
  field("attitude", it.attitude);
  field("spin", it.spin);
}

void persist(auto& field, Cheats& it) {
  field("infinite_propellant", it.infinite_propellant);
  field("infinite_electricity", it.infinite_electricity);
  field("no_crash_damage", it.no_crash_damage);
  field("no_heat_damage", it.no_heat_damage);
}

void persist(auto& field, SetCheats& it) { field("cheats", it.cheats); }

constexpr Words<26> words_for(const Command& /*any*/) {
  return {"add_vessel",    "place_vessel",      "set_nodes",
          "fire_stage",    "decouple",          "dock",
          "set_controls",  "set_engine",        "deploy",
          "trigger_group", "transfer_resource", "add_resource",
          "tow",           "cast_off",          "remove_vessel",
          "rename_vessel", "set_part",          "control_from",
          "lock_tank",     "set_field",         "perform_action",
          "transfer_crew", "set_load",          "set_tracks",
          "orient_vessel", "set_cheats"};
}

void persist(auto& field, TimedCommand& it) {
  field("time", it.time);
  field("command", it.command);
}

}  // namespace periapse
