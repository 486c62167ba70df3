#include "ksp/saved_controls.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "vessel/part_queries.hpp"

namespace periapse::ksp {
namespace {

constexpr double loading_range = 2250;  // m from the active vessel

/// A group is saved with the time at which it last changed, as "True, 198533.97".
bool is_saved_on(const ConfigNode& vessel, std::string_view group) {
  const ConfigNode* groups = vessel.child("ACTIONGROUPS");
  const std::string_view text = groups != nullptr ? groups->text(group) : "";
  return equal_ignoring_case(trim(text.substr(0, text.find(','))), "True");
}

}  // namespace

std::vector<GroupState> read_groups(const ConfigNode& node) {
  std::vector<GroupState> groups;
  for (const std::string_view group : saved_groups) {
    if ((group == "Abort" || group.starts_with("Custom")) && is_saved_on(node, group))
      groups.push_back({to_lower(group), true});
  }
  return groups;
}

bool is_in_range(const VesselStatus& vessel, const VesselStatus& active) {
  return vessel.body == active.body &&
         length(vessel.state.position - active.state.position) < loading_range;
}

/// The saved pitch, yaw and roll are only what SAS or a key asked for in the last frame.
Controls read_controls(const ConfigNode& node, const VesselStatus& vessel,
                       const VesselStatus& active) {
  const std::vector<Part>& parts = vessel.craft->parts;
  const bool has_command =
      std::ranges::any_of(parts, [](const Part& part) { return part.type->has<CommandModule>(); });
  Controls controls{.rcs = is_saved_on(node, "RCS"),
                    .brakes = is_saved_on(node, "Brakes"),
                    .hold = has_command && is_saved_on(node, "SAS") ? Hold::attitude : Hold::off};
  const ConfigNode* levers = node.child("CTRLSTATE");
  if (levers == nullptr) return controls;
  const bool is_loaded = is_in_range(vessel, active);
  if (is_loaded || std::ranges::none_of(parts, is_ignited))
    controls.throttle = levers->number("mainThrottle", 0);
  if (is_loaded || !vessel.conic || controls.hold != Hold::off)
    controls.trim = {levers->number("trimPitch", 0), levers->number("trimYaw", 0),
                     levers->number("trimRoll", 0)};
  return controls;
}

}  // namespace periapse::ksp
