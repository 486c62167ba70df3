#include "wrecks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "periapse/craft.hpp"
#include "periapse/units.hpp"

namespace periapse::cli {
namespace {

bool has_command_part(const VesselStatus& vessel) {
  const auto commands = [](const Part& part) { return part.type->has<CommandModule>(); };
  return vessel.craft != nullptr && std::ranges::any_of(vessel.craft->parts, commands);
}

bool ends_vessel(EventKind kind) {
  return kind == EventKind::impact || kind == EventKind::burned_up || kind == EventKind::smashed ||
         kind == EventKind::removed;
}

bool takes_parts(EventKind kind) {
  return kind == EventKind::part_broken || kind == EventKind::part_burned;
}

std::string describe_loss(const World& world, const Event& loss) {
  const System& system = world.system();
  const std::string body = system.contains(loss.body) ? system[loss.body].name : "a body";
  switch (loss.kind) {
    case EventKind::impact:
      return fmt::format("was destroyed when it hit {}", body);
    case EventKind::burned_up:
      return fmt::format("burned up over {}", body);
    case EventKind::smashed:
      return fmt::format("was destroyed in a collision with {}",
                         world.contains(loss.other) ? world.vessel(loss.other).name : "a vessel");
    case EventKind::part_burned:
      return "lost its last command part to heat";
    default:
      return "lost its last command part in a crash";
  }
}

}  // namespace

void WreckLog::note_command(const VesselStatus& vessel) {
  if (has_command_part(vessel)) {
    commanded_.insert(vessel.id);
  } else {
    commanded_.erase(vessel.id);
  }
}

void WreckLog::begin(const World& world) {
  for (std::size_t i = 0; i < world.vessel_count(); ++i)
    note_command(world.vessel(VesselId::at(i)));
}

void WreckLog::observe(const World& world, std::span<const Event> events) {
  for (Event event : events) {
    const VesselId id = event.vessel;
    if (event.kind == EventKind::collision) struck_[id] = event.other;
    if (event.kind == EventKind::smashed) event.other = struck_[id];
    const bool loses_command =
        takes_parts(event.kind) && commanded_.contains(id) && !has_command_part(world.vessel(id));
    if (loses_command || ends_vessel(event.kind)) losses_[id] = event;
  }
  for (const Change& change : world.changes()) note_command(world.vessel(change.vessel));
}

std::optional<std::string> WreckLog::explain(const World& world, VesselId id) const {
  if (!world.contains(id)) return std::nullopt;
  const VesselStatus vessel = world.vessel(id);
  const bool is_destroyed = vessel.situation == Situation::destroyed;
  const auto found = losses_.find(id);
  if (found == losses_.end()) {
    if (!is_destroyed) return std::nullopt;
    return fmt::format("{} was already destroyed when it was loaded", vessel.name);
  }
  // A load may have undone the loss.
  const Event& loss = found->second;
  const bool stands = is_destroyed || (takes_parts(loss.kind) && !has_command_part(vessel));
  if (!stands || loss.kind == EventKind::removed) return std::nullopt;
  return fmt::format("{} {} at {}", vessel.name, describe_loss(world, loss),
                     format_date(loss.time, world.system().calendar()));
}

}  // namespace periapse::cli
