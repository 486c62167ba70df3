// The stored keys of a world's state. A new field is one line here.
#pragma once

#include "records/format_1.hpp"
#include "records/snapshot.hpp"
#include "vessel/toml/part_fields.hpp"

namespace periapse {

void persist(auto& field, Helm& it) {
  field("controls", it.controls);
  field("held", it.held);
  field("delta_v_spent", it.delta_v_spent);
  field("has_flown", it.has_flown);
  field("tender_until", it.tender_until);
  field("touching_until", it.touching_until);
  field.added("drag_owed", it.drag_owed);
  field.added("force", it.force);
  field.added("torque", it.torque);
}

constexpr Words<3> words_for(Touch /*any*/) { return {"nothing", "ground", "water"}; }

void persist(auto& field, PowerState& it) {
  field("wanted", it.wanted);
  field("made", it.made);
  field("share", it.share);
}

template <class Field>
void persist(Field& field, FlightState& it) {
  field("id", it.id);
  field("body", it.body);
  field("craft", it.craft);
  field("helm", it.helm);
  field("state", it.state);
  field("attitude", it.attitude);
  field("spin", it.spin);
  field("is_anchored", it.is_anchored);
  field("acceleration", it.acceleration);
  field.added("venting", it.venting);
  field.added("ground_acceleration", it.ground_acceleration);
  field("thrust", it.thrust);
  field("density", it.density);
  field("authority", it.authority);
  field("disturbance", it.disturbance);
  field("flap_input", it.flap_input);
  const bool is_current = field.holds_added("burned_by_module");
  field(is_current ? "burned_by_module" : "burned", it.burned);
  if constexpr (Field::is_reader) {
    if (!is_current) restore_burned(it);
  }
  field("power", it.power);
  field("slow_time", it.slow_time);
  field("warming", it.warming);
  field("sunlight", it.sunlight);
  field("stowed", it.stowed);
  field("touch", it.touch);
  field("aloft_time", it.aloft_time);
  field("still_time", it.still_time);
  field("idle_time", it.idle_time);
  field.added("radiant", it.radiant);
  field.added("heat_time", it.heat_time);
}

void persist(auto& field, Ledger::Record& it) {
  field("body", it.course.body);
  field("conic", it.course.conic);
  field("place", it.course.place);
  field("time", it.time);
  field("amounts", it.stocks.amounts);
  field("is_reported", it.stocks.is_reported);
  field("deprivation", it.stocks.deprivation);
  field("is_crew_dead", it.stocks.is_crew_dead);
  field("light", it.daylight.share);
  field("light_until", it.daylight.until);
}

constexpr Words<4> words_for(Assembly::Bearing /*any*/) {
  return {"free", "steady", "on_path", "frozen"};
}

void persist(auto& field, Assembly::Record& it) {
  field("craft", it.craft);
  field("helm", it.helm);
  field("epoch", it.epoch);
  field("bearing", it.bearing);
  field("attitude", it.start.attitude);
  field("spin", it.start.spin);
}

void persist(auto& field, Ground::Site& it) {
  field("vessel", it.vessel);
  field("body", it.body);
  field("situation", it.situation);
  field("point", it.point);
  field("last", it.last);
}

void persist(auto& field, Alarms::Alarm& it) {
  field("time", it.time);
  field("is_call", it.is_call);
}

void persist(auto& field, Ride& it) {
  field("leader", it.leader);
  field("position", it.seat.position);
  field("rotation", it.seat.rotation);
}

void persist(auto& field, Tether& it) {
  field("vessel", it.vessels[0]);
  field("part", it.parts[0]);
  field("other", it.vessels[1]);
  field("other_part", it.parts[1]);
  field("length", it.length);
}

void persist(auto& field, Sighting& it) {
  field("owner", it.owner);
  field("sensor", it.sensor);
  field("other", it.other);
}

void persist(auto& field, Overlap& it) {
  field("part", it.part);
  field("other", it.other);
}

void persist(auto& field, Levelling& it) {
  field("body", it.body);
  field("site", it.site);
  field.added("normal", it.normal);
}

constexpr Words<20> words_for(EventKind /*any*/) {
  return {"soi_entry",    "soi_exit",    "atmosphere_entry", "impact",    "staged",
          "decoupled",    "docked",      "liftoff",          "landed",    "splashed",
          "part_broken",  "part_burned", "burned_up",        "collision", "smashed",
          "region_entry", "region_exit", "removed",          "ran_out",   "crew_died"};
}

void persist(auto& field, Event& it) {
  field("time", it.time);
  field("kind", it.kind);
  field("vessel", it.vessel);
  field("body", it.body);
  field("other", it.other);
  field("part", it.part);
  field.added("resource", it.resource);
}

constexpr Words<3> words_for(ChangeKind /*any*/) { return {"added", "removed", "reshaped"}; }

void persist(auto& field, Change& it) {
  field("vessel", it.vessel);
  field("kind", it.kind);
}

void persist(auto& field, Snapshot::Tracks& it) {
  field("bodies", it.bodies);
  field("conics", it.conics);
  field("forecast_times", it.forecast_times);
  field("forecast_bodies", it.forecast_bodies);
  field("forecast_kinds", it.forecast_kinds);
}

template <class Value>
void persist(auto& field, Snapshot::Owned<Value>& it) {
  field("vessel", it.vessel);
  field("value", it.value);
}

void persist(auto& field, Snapshot::SavedSeat& it) {
  field("kind", it.kind);
  field("state", it.state);
  field("wake", it.wake);
}

void persist(auto& field, Snapshot& it) {
  field("system", it.system);
  field("steps_per_second", it.steps_per_second);
  field("time", it.time);
  field("names", it.names);
  field("tracks", it.tracks);
  field("sites", it.sites);
  field("fleet_tick", it.fleet_tick);
  field("flights", it.flights);
  field("assemblies", it.assemblies);
  field("alarms", it.alarms);
  field.added("ledgers", it.ledgers);
  field("rides", it.rides);
  field("tethers", it.tethers);
  field("sightings", it.sightings);
  field.added("overlaps", it.overlaps);
  field.added("cheats", it.cheats);
  field("plans", it.plans);
  field("levellings", it.levellings);
  field.added("hosted_grounds", it.hosted_grounds);
  field("parts_made", it.parts_made);
  field("pending_events", it.pending_events);
  field("pending_changes", it.pending_changes);
  field("early_events", it.early_events);
  field("seats", it.seats);
  field("replay", it.replay);
  field("replay_end", it.replay_end);
  field("active", it.active);
  field("pilot", it.pilot);
  field("duration", it.duration);
  field("has_game_axes", it.has_game_axes);
  field.added("console", it.console);
}

}  // namespace periapse
