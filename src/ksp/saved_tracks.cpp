#include "ksp/saved_tracks.hpp"

#include <algorithm>

#include "io/game_units.hpp"
#include "ksp/saved_modules.hpp"
#include "vessel/tracks.hpp"

namespace periapse::ksp {
namespace {

/// In the order of `FieldTrack::Source`, after the sequence.
constexpr Words<13> axis_names = {"MainThrottle",  "Pitch",      "Yaw",        "Roll",
                                  "TranslateX",    "TranslateY", "TranslateZ", "WheelSteer",
                                  "WheelThrottle", "Custom01",   "Custom02",   "Custom03",
                                  "Custom04"};

/// With no curve yet. None if the part has no field that the game calls `name`.
std::optional<FieldTrack> track_to(const Craft& craft, PartIndex index, std::string_view name) {
  for (ModuleIndex place = 0; place < craft.parts[index].modules.size(); ++place) {
    const ModuleField* field =
        field_of(craft, {.part = index, .module = place, .field = std::string(name), .curve = {}});
    if (field != nullptr)
      return FieldTrack{
          .part = index, .module = place, .field = std::string(field->name), .curve = {}};
  }
  return std::nullopt;
}

/// The ends of a field's slider in the game.
std::pair<double, double> slider_of(const Craft& craft, const FieldTrack& track) {
  const Part& part = craft.parts[track.part];
  const ModuleField& field = *field_of(craft, track);
  const double deploy_limit = 1.5 * to_degrees(part.type->figures<Wing>().range);
  if (field.name == "target") return {part.state<Servo>().low, part.state<Servo>().high};
  if (field.name == "rpm") return {0, part.type->figures<Servo>().top_speed};
  if (field.name == "position") return {0, part.state<Sequencer>().length};
  if (field.name == "deploy_angle") return {-deploy_limit, deploy_limit};
  return {field.least, std::min(field.most, 1.0)};
}

bool is_listed(std::string_view list, std::string_view word) {
  return std::ranges::count(split(list, ","), word) > 0;
}

void read_axis_group(Craft& craft, PartIndex index, const ConfigNode& group, PartReader& reader) {
  for (std::size_t axis = 0; axis < axis_names.size(); ++axis) {
    if (!is_listed(group.text("axisGroup"), axis_names.at(axis))) continue;
    std::optional<FieldTrack> track = track_to(craft, index, group.name);
    if (!track || is_listed(group.text("axisIncremental"), axis_names.at(axis))) {
      reader.warn_once(
          group.origin,
          fmt::format("the {} axis group of {} is not modelled, so that field stays as it is",
                      track ? "incremental" : "unknown", quote(group.name)));
      continue;
    }
    auto [low, high] = slider_of(craft, *track);
    if (is_listed(group.text("axisInverted"), axis_names.at(axis))) std::swap(low, high);
    track->source = static_cast<FieldTrack::Source>(axis + 1);
    track->curve = KeyCurve::from_rows({{axis == 0 ? 0.0 : -1.0, low}, {1, high}});
    craft.parts[index].tracks.push_back(*std::move(track));
    // A sequence that follows a control sets its fields from the start.
    if (group.name == "sequencePosition")
      craft.parts[index].set(Sequencer::kind_name, "applied", -1);
  }
}

std::vector<PartIndex> with_counterparts(const Craft& craft, PartIndex index) {
  const std::uint32_t group = craft.parts[index].symmetry_group;
  if (group == 0) return {index};
  std::vector<PartIndex> parts;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (craft.parts[i].symmetry_group == group) parts.push_back(i);
  }
  return parts;
}

/// The game's curve runs from 0 to 1 through the sequence, and serves the part's counterparts too.
void read_sequence_axis(Craft& craft, PartIndex owner, PartIndex target, const ConfigNode& axis,
                        PartReader& reader) {
  const double length = craft.parts[owner].state<Sequencer>().length;
  for (const PartIndex i : with_counterparts(craft, target)) {
    std::optional<FieldTrack> track = track_to(craft, i, axis.text("axisName"));
    if (!track)
      return reader.warn_once(
          axis.origin, fmt::format("a track of {} is not modelled, so that field stays as it is",
                                   quote(axis.text("axisName"))));
    const double scale = field_of(craft, *track)->game_scale;
    track->curve = read_curve(axis, "timeValueCurve");
    for (KeyCurve::Key& key : track->curve.keys)
      key = {key.x * length, key.y / scale, key.slope_in / (scale * length),
             key.slope_out / (scale * length)};
    if (!track->curve.keys.empty()) craft.parts[owner].tracks.push_back(*std::move(track));
  }
}

/// Its times run from 0 to 1 too. As in an action group, one that means nothing here does nothing.
void read_sequence_action(Craft& craft, PartIndex owner, PartIndex target, const ConfigNode& saved,
                          const ConfigNode& cue, PartReader& reader) {
  const GroupedAction found =
      find_saved_action(saved, craft.parts[target], cue.text("moduleId"), cue.text("actionName"));
  const ConfigNode* times = cue.child("TIMES");
  if (found.action.empty() || times == nullptr) return;
  FieldTrack track{.module = found.module, .field = {}, .curve = {}, .action = found.action};
  for (const ConfigValue* time : times->find_all("time"))
    track.times.push_back(std::clamp(time->number(), 0.0, 1.0) *
                          craft.parts[owner].state<Sequencer>().length);
  for (const PartIndex i : with_counterparts(craft, target)) {
    track.part = i;
    if (field_of(craft, track) == nullptr)
      return reader.warn_once(
          cue.origin, fmt::format("{} on a track is not modelled, so the sequence leaves it out",
                                  quote(found.game_name)));
    craft.parts[owner].tracks.push_back(track);
  }
}

void read_sequence(Craft& craft, PartIndex owner, const ConfigNode& list,
                   std::span<const ConfigNode* const> nodes, PartReader& reader) {
  for (const ConfigNode& entry : list.children) {
    const auto found =
        std::ranges::find(nodes, entry.text("persistentId"),
                          [](const ConfigNode* node) { return node->text("persistentId"); });
    if (found == nodes.end()) continue;
    const auto target = static_cast<PartIndex>(found - nodes.begin());
    if (list.name == "CONTROLLEDAXES") read_sequence_axis(craft, owner, target, entry, reader);
    if (list.name == "CONTROLLEDACTIONS")
      read_sequence_action(craft, owner, target, **found, entry, reader);
  }
}

}  // namespace

void read_tracks(Craft& craft, std::span<const ConfigNode* const> nodes, PartReader& reader) {
  for (PartIndex i = 0; i < nodes.size(); ++i) {
    for (const ConfigNode& module : nodes[i]->children) {
      for (const ConfigNode& list : module.children) {
        if (craft.parts[i].type->has<Sequencer>()) read_sequence(craft, i, list, nodes, reader);
        if (list.name != "AXISGROUPS") continue;
        for (const ConfigNode& group : list.children) read_axis_group(craft, i, group, reader);
      }
    }
  }
}

}  // namespace periapse::ksp
