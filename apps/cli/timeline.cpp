#include "timeline.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "table.hpp"

namespace periapse::cli {
namespace {

std::string describe(const World& world, const Event& event) {
  const System& system = world.system();
  const std::string& name = system[event.body].name;
  const std::string_view other = event.other ? world.vessel(event.other).name : "";
  switch (event.kind) {
    case EventKind::soi_entry:
      return fmt::format("enters {}'s sphere of influence", name);
    case EventKind::soi_exit:
      return fmt::format("leaves {} for {}", name, system[system[event.body].parent].name);
    case EventKind::atmosphere_entry:
      return fmt::format("enters {}'s atmosphere", name);
    case EventKind::impact:
      return fmt::format("hits {}", name);
    case EventKind::staged:
      return "stages";
    case EventKind::decoupled:
      return "decouples";
    case EventKind::docked:
      return fmt::format("docks with {}", other);
    case EventKind::collision:
      return fmt::format("collides with {}", other);
    case EventKind::smashed:
      return "is destroyed in a collision";
    case EventKind::region_entry:
      return fmt::format("senses {}", other);
    case EventKind::region_exit:
      return fmt::format("no longer senses {}", other);
    case EventKind::removed:
      return "is removed";
    case EventKind::liftoff:
      return fmt::format("lifts off from {}", name);
    case EventKind::landed:
      return fmt::format("lands on {}", name);
    case EventKind::splashed:
      return fmt::format("splashes down on {}", name);
    case EventKind::part_broken:
      return event.part ? "loses a part to the wind" : "loses parts in a crash";
    case EventKind::ran_out:
      return fmt::format("runs out of {}", event.resource);
    case EventKind::crew_died:
      return fmt::format("loses its crew, for want of {}", event.resource);
    case EventKind::part_burned:
      return "loses parts to heat";
    case EventKind::burned_up:
      return fmt::format("burns up over {}", name);
    default:
      return std::string(to_string(event.kind));
  }
}

}  // namespace

void print_timeline(const World& world, std::span<const Event> events,
                    std::span<const Pilot::Remark> remarks) {
  // An orbit that dips into the air does so every time round; one line tells that.
  std::map<std::pair<VesselId, BodyId>, std::size_t> passes;
  for (const Event& event : events) {
    if (event.kind == EventKind::atmosphere_entry) ++passes[{event.vessel, event.body}];
  }
  const System& system = world.system();
  Table table({"Date", ">Id", "Vessel", "Event"});
  if (events.empty() && remarks.empty()) fmt::print("  No events.\n");
  const auto add_remarks_before = [&](Time time) {
    for (; !remarks.empty() && remarks.front().time < time; remarks = remarks.subspan(1)) {
      table.add({format_date(remarks.front().time, system.calendar()), "", "Pilot",
                 remarks.front().text});
    }
  };
  for (const Event& event : events) {
    add_remarks_before(event.time);
    // Each of the two vessels has an event of its own.
    if (event.kind == EventKind::collision && event.other < event.vessel) continue;
    std::string text = describe(world, event);
    if (event.kind == EventKind::atmosphere_entry) {
      const std::size_t count = std::exchange(passes[{event.vessel, event.body}], 0);
      if (count == 0) continue;
      if (count > 1) text += fmt::format(", the first of {} times", count);
    }
    table.add({format_date(event.time, system.calendar()), std::to_string(event.vessel.value),
               std::string(world.vessel(event.vessel).name), text});
  }
  add_remarks_before(Time::never());
  table.print();
}

void write_events(Json& json, const System& system, std::span<const Event> events) {
  json.objects("events", events, [&](const Event& event) {
    json.field("time", event.time);
    json.field("kind", to_string(event.kind));
    json.field("vessel", event.vessel.value);
    json.field("body", system[event.body].name);
    if (event.other) json.field("other", event.other.value);
    if (event.part) json.field("part", event.part.value);
    if (!event.resource.empty()) json.field("resource", event.resource);
  });
}

}  // namespace periapse::cli
