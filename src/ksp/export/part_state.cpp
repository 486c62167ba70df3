#include "ksp/export/part_state.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "ksp/saved_modules.hpp"
#include "vessel/joints.hpp"

namespace periapse::ksp {
namespace {

SavedKeys keys_of_part(const Part& part) {
  return {{"istg", part.stage},
          {"sqor", part.stage},
          {"resPri", part.flow_priority},
          {"mass", part.dry_mass / 1000},
          {"temp", part.internal_temperature},
          {"tempExt", part.temperature},
          {"tempExtUnexp", part.temperature}};
}

SavedKeys keys_of_tank(const Tank& tank) {
  return {{"amount", tank.amount}, {"maxAmount", tank.capacity}, {"flowState", !tank.locked}};
}

/// The last of that name, which is the one that counts; null if there is none.
Draft* resource_in(Draft& part, std::string_view name) {
  Draft* found = nullptr;
  for (Draft* resource : part.children("RESOURCE")) {
    if (equal_ignoring_case(resource->text("name"), name)) found = resource;
  }
  return found;
}

/// A tank that the file leaves to the catalogue gets a node once it differs from that. The stores
/// that our life support adds do not, since the game has no such tanks.
void write_tanks(Draft& node, const Part& before, const Part& part) {
  for (const Tank& tank : part.tanks) {
    const auto old = std::ranges::find(before.tanks, tank.resource, &Tank::resource);
    const SavedKeys changes = changed_keys(
        old != before.tanks.end() ? keys_of_tank(*old) : SavedKeys(), keys_of_tank(tank));
    if (changes.empty()) continue;
    if (Draft* resource = resource_in(node, tank.resource)) {
      resource->set(changes);
    } else if (std::ranges::count(part.type->tanks, tank.resource, &Tank::resource) > 0) {
      Draft& added = node.add_child("RESOURCE");
      added.add({"name", tank.resource});
      added.set(keys_of_tank(tank));
    }
  }
}

/// The game's mark that a part's stage has been fired.
void write_firing(Draft& node, const Part& part) {
  node.update({{"state", 1}});
  for (Draft* module : node.children("MODULE")) {
    module->update({{"staged", true}});
    if (is_staged_to_release(part)) module->update({{"isDecoupled", true}});
  }
}

bool is_running(const Draft& module) {
  return equal_ignoring_case(module.text("IsActivated"), "True");
}

/// On loading, the game runs a converter from its `lastUpdateTime` to the present. The time that
/// has been run here must not count again, but any that the input still owed does.
void write_converter_clock(Draft& module, bool was_running, Interval run) {
  if (!is_running(module) || (was_running && run.end == run.start)) return;
  const double owed = was_running ? run.start - module.number("lastUpdateTime", run.start) : 0;
  module.update({{"lastUpdateTime", run.end - owed}});
}

}  // namespace

void write_part_state(Draft& node, const OriginalPart& original, const Part& part, int stages_left,
                      Interval run) {
  const Part& before = original.part();
  node.update(changed_keys(keys_of_part(before), keys_of_part(part)));
  write_tanks(node, before, part);
  write_saved_modules(node, before, part);
  if (part.stage >= stages_left && part.stage < original.vessel->craft->stages_left)
    write_firing(node, part);

  const std::vector<const Draft*> old_modules = original.node().children("MODULE");
  for (std::size_t i = 0; Draft * module : node.children("MODULE")) {
    const bool was_running = i < old_modules.size() && is_running(*old_modules[i]);
    ++i;
    if (part.type->has<Converter>() || part.type->has<Drill>())
      write_converter_clock(*module, was_running, run);
    if (part.shell.empty() && !before.shell.empty()) module->remove("XSECTION");
  }
}

}  // namespace periapse::ksp
