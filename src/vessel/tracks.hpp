// The fields that follow a sequence or a control.
#pragma once

#include <span>
#include <vector>

#include "modules/kind.hpp"
#include "periapse/controls.hpp"

namespace periapse {

/// The field that a track or its action sets; null if its craft has none that a track may set.
const ModuleField* field_of(const Craft& craft, const FieldTrack& track);

std::vector<PartIndex> parts_with_tracks(const Craft& craft);

/// Sets the fields of these parts' tracks, and adds to `stale` what that outdates.
void follow_tracks(Craft& craft, std::span<const PartIndex> owners, const Controls& controls,
                   StaleSet& stale);

/// Whether a control would have one of their tracks change its field.
bool has_track_to_follow(const Craft& craft, std::span<const PartIndex> owners,
                         const Controls& controls);

}  // namespace periapse
