#include "ksp/export/vessel_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "ksp/saved_controls.hpp"
#include "world/world_state.hpp"

namespace periapse::ksp {
namespace {

SavedKeys levers_of(const World& world, VesselId id) {
  if (!world.contains(id)) return {};
  const Controls controls = world.controls(id);
  return {{"pitch", controls.rotation.x},     {"yaw", controls.rotation.y},
          {"roll", controls.rotation.z},      {"trimPitch", controls.trim.x},
          {"trimYaw", controls.trim.y},       {"trimRoll", controls.trim.z},
          {"mainThrottle", controls.throttle}};
}

SavedKeys groups_of(const World& world, VesselId id) {
  if (!world.contains(id)) return {};
  const Controls controls = world.controls(id);
  const Craft& craft = *world.vessel(id).craft;
  const auto is_on = [&](std::string_view group) {
    if (group == "SAS") return controls.hold != Hold::off;
    if (group == "RCS") return controls.rcs;
    return group == "Brakes" ? controls.brakes : is_group_on(craft, to_lower(group));
  };
  SavedKeys keys;
  for (const std::string_view group : saved_groups) {
    if (group != "Stage") keys.emplace_back(group, is_on(group));
  }
  return keys;
}

void write_groups(Draft& node, const SavedKeys& changes, double now) {
  for (const auto& [group, state] : changes) {
    Draft& groups = node.ensure_child("ACTIONGROUPS");
    if (!groups.text(group).starts_with(state))
      groups.set({group, fmt::format("{}, {}", state, spell(now))});
  }
}

/// With the nodes whose time has passed, which the game keeps until they are deleted.
std::vector<SavedKeys> plan_of(const World& world, VesselId id) {
  const auto& plans = WorldAccess::state(world).plans;
  const auto plan = plans.find(id);
  std::vector<SavedKeys> nodes;
  for (const Node& node : plan != plans.end() ? std::span(plan->second) : std::span<const Node>()) {
    nodes.push_back({{"UT", node.time.seconds()},
                     {"dV", fmt::format("{},{},{}", spell(node.radial), spell(node.normal),
                                        spell(node.prograde))}});
  }
  return nodes;
}

}  // namespace

void write_controls(Draft& node, const World& start, const World& end, VesselId id,
                    bool come_into_range) {
  const std::vector<SavedKeys> plan = plan_of(end, id);
  if (!start.contains(id) || plan != plan_of(start, id)) {
    Draft& saved = node.ensure_child("FLIGHTPLAN");
    saved.remove("MANEUVER");
    for (const SavedKeys& keys : plan) saved.add_child("MANEUVER").set(keys);
  }
  if (end.vessel(id).craft == nullptr) return;
  const SavedKeys levers =
      changed_keys(come_into_range ? SavedKeys() : levers_of(start, id), levers_of(end, id));
  if (!levers.empty()) node.ensure_child("CTRLSTATE").set(levers);
  write_groups(node, changed_keys(groups_of(start, id), groups_of(end, id)), end.time().seconds());
}

}  // namespace periapse::ksp
