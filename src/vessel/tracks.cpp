#include "vessel/tracks.hpp"

#include <algorithm>

namespace periapse {
namespace {

/// In the order of `FieldTrack::Source`, after the sequence.
double input_of(const Controls& controls, FieldTrack::Source source) {
  const Vec3 rotation = controls.rotation + controls.trim;
  const std::array inputs = {controls.throttle,
                             rotation.x,
                             rotation.y,
                             rotation.z,
                             controls.translation.x,
                             controls.translation.y,
                             controls.translation.z,
                             controls.wheel_steering,
                             controls.wheel_throttle,
                             controls.custom_axes[0],
                             controls.custom_axes[1],
                             controls.custom_axes[2],
                             controls.custom_axes[3]};
  return inputs.at(static_cast<std::size_t>(source) - 1);
}

/// None if its field has that value already, or its curve has no keys yet.
std::optional<double> change_by(const Craft& craft, const FieldTrack& track, double input) {
  if (track.curve.keys.empty()) return std::nullopt;
  const ModuleField& field = *field_of(craft, track);
  const double value = std::clamp(track.curve(input), field.least, field.most);
  const double wanted = field.is_flag ? std::round(value) : value;
  return wanted == field.get(craft.parts[track.part], track.module) ? std::nullopt
                                                                    : std::optional(wanted);
}

void follow(Craft& craft, const FieldTrack& track, double input, StaleSet& stale) {
  const auto value = change_by(craft, track, input);
  if (!value) return;
  const ModuleField& field = *field_of(craft, track);
  field.set(craft.parts[track.part], track.module, *value);
  stale.add(field.stale);
}

void follow_sequence(Craft& craft, Part& owner, StaleSet& stale) {
  for (const ModuleIndex place : owner.type->places<Sequencer>()) {
    Sequencer::State& clock = owner.state<Sequencer>(place);
    if (!clock.is_on || std::exchange(clock.applied, clock.position) == clock.position) continue;
    for (const FieldTrack& track : owner.tracks) {
      if (track.source == FieldTrack::Source::sequence && track.action.empty())
        follow(craft, track, clock.position, stale);
    }
  }
}

}  // namespace

const ModuleField* field_of(const Craft& craft, const FieldTrack& track) {
  if (track.part >= craft.parts.size() || track.module >= craft.parts[track.part].modules.size())
    return nullptr;
  const Behaviour& kind = behaviour_of(craft.parts[track.part], track.module);
  const ModuleField* field = nullptr;
  if (track.action.empty()) {
    field = kind.find_field(track.field);
    if (field != nullptr && field->access != Access::setting) return nullptr;
  } else if (const ModuleAction* action = kind.find_action(track.action);
             action != nullptr && track.source == FieldTrack::Source::sequence) {
    field = kind.find_field(action->field);
  }
  return field != nullptr && field->stale < Stale::structure ? field : nullptr;
}

std::vector<PartIndex> parts_with_tracks(const Craft& craft) {
  std::vector<PartIndex> owners;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (!craft.parts[i].tracks.empty()) owners.push_back(i);
  }
  return owners;
}

/// The controls come first, since one may set the position of a sequence.
void follow_tracks(Craft& craft, std::span<const PartIndex> owners, const Controls& controls,
                   StaleSet& stale) {
  for (const PartIndex owner : owners) {
    for (const FieldTrack& track : craft.parts[owner].tracks) {
      if (track.source != FieldTrack::Source::sequence)
        follow(craft, track, input_of(controls, track.source), stale);
    }
  }
  for (const PartIndex owner : owners) follow_sequence(craft, craft.parts[owner], stale);
}

bool has_track_to_follow(const Craft& craft, std::span<const PartIndex> owners,
                         const Controls& controls) {
  return std::ranges::any_of(owners, [&](PartIndex owner) {
    return std::ranges::any_of(craft.parts[owner].tracks, [&](const FieldTrack& track) {
      return track.source != FieldTrack::Source::sequence &&
             change_by(craft, track, input_of(controls, track.source));
    });
  });
}

}  // namespace periapse
