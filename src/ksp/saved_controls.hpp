// The levers and switches of a vessel in a save.
#pragma once

#include <array>
#include <vector>

#include "io/config_node.hpp"
#include "periapse/world.hpp"

namespace periapse::ksp {

/// The game's names for the action groups that a VESSEL keeps.
inline constexpr auto saved_groups = std::to_array<std::string_view>(
    {"Stage", "Gear", "Light", "RCS", "SAS", "Brakes", "Abort", "Custom01", "Custom02", "Custom03",
     "Custom04", "Custom05", "Custom06", "Custom07", "Custom08", "Custom09", "Custom10"});

/// Those that are on, of the groups whose state neither the parts nor the controls show.
std::vector<GroupState> read_groups(const ConfigNode& node);

/// Whether the game would run it: it is the `active` vessel, or near that.
bool is_in_range(const VesselStatus& vessel, const VesselStatus& active);

/// Its throttle, trim, SAS, RCS and brakes. One that is out of range gets no throttle or trim
/// that would move it.
Controls read_controls(const ConfigNode& node, const VesselStatus& vessel,
                       const VesselStatus& active);

}  // namespace periapse::ksp
