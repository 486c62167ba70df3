#include "vessel/toml/craft_tracks.hpp"

#include "core/suggestion.hpp"
#include "vessel/toml/part_fields.hpp"
#include "vessel/tracks.hpp"

namespace periapse {

namespace {

void read_effect(const TomlTable& table, FieldTrack& track) {
  if (!table.has("action") && !table.has("times")) {
    track.field = table.text("field");
    track.curve = table.curve("keys");
    return;
  }
  table.allow({"part", "module", "action", "times"});
  track.action = table.text("action");
  track.times = table.numbers("times");
}

[[noreturn]] void refuse_effect(const TomlTable& table, const FieldTrack& track,
                                const Behaviour& kind) {
  if (table.has("action")) {
    table.refuse_at("action",
                    kind.find_action(track.action) != nullptr
                        ? "a track cannot perform that action"
                        : "that module has no action " + quote(track.action) +
                              suggest_among(track.action, kind.actions, &ModuleAction::name));
  }
  table.refuse_at("field", kind.find_field(track.field) != nullptr
                               ? "a track cannot set that field"
                               : "that module has no field " + quote(track.field) +
                                     suggest_among(track.field, kind.fields, &ModuleField::name));
}

}  // namespace

void read_track(const TomlTable& table, Craft& craft, PartIndex owner,
                std::span<const PartIndex> targets) {
  table.allow({"part", "module", "field", "follows", "keys", "action", "times"});
  FieldTrack track;
  track.source = static_cast<FieldTrack::Source>(
      table.choose("follows", table.text("follows", "sequence"), words_for(track.source)));
  read_effect(table, track);
  Part& part = craft.parts[owner];
  if (track.source == FieldTrack::Source::sequence) {
    if (!part.type->has<Sequencer>())
      table.refuse_at({}, "the part plays no sequence, so say which control its track follows");
    part.set(Sequencer::kind_name, "applied", -1);
  }
  const std::string name = table.text("module", "servo");
  const Behaviour* kind = find_kind(name);
  const auto places = craft.parts[targets[0]].type->places_of(kind != nullptr ? kind->name : "");
  if (kind == nullptr || places.empty())
    table.refuse_at("module", "that part has no module " + quote(name));
  for (const PartIndex target : targets) {
    for (const ModuleIndex place : places) {
      track.part = target;
      track.module = place;
      if (field_of(craft, track) == nullptr) refuse_effect(table, track, *kind);
      part.tracks.push_back(track);
    }
  }
}

}  // namespace periapse
