#include "account.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "periapse/text.hpp"
#include "table.hpp"
#include "timeline.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

void write_vessel(Json& json, const System& system, const VesselStatus& vessel) {
  json.field("id", vessel.id.value);
  json.field("name", vessel.name);
  json.field("body", system[vessel.body].name);
  json.field("situation", to_string(vessel.situation));
  json.field("position", vessel.state.position);
  json.field("velocity", vessel.state.velocity);
  json.field("altitude", vessel.surface.altitude);
  json.field("latitude", to_degrees(vessel.surface.latitude));
  json.field("longitude", to_degrees(vessel.surface.longitude));
}

void write_contents(Json& json, const Craft& craft) {
  json.objects("resources", resource_totals(craft), [&](const ResourceTotal& total) {
    json.field("name", total.resource);
    json.field("amount", total.amount);
    json.field("capacity", total.capacity);
  });
  json.array("crew", craft.parts, [&](const Part& part) {
    for (const CrewMember& member : part.crew) {
      json.object([&] {
        json.field("name", member.name);
        json.field("role", to_string(member.role));
        json.field("stars", member.stars);
        json.field("mass", member.mass);
        json.field("part", part.id.value);
        json.field("alive", member.is_alive);
      });
    }
  });
}

void write_voyage(Json& json, const World& world, const Account& voyage) {
  json.field("time", world.time());
  json.objects("vessels", std::views::iota(std::size_t{0}, world.vessel_count()), [&](auto index) {
    const VesselStatus vessel = world.vessel(VesselId::at(index));
    write_vessel(json, world.system(), vessel);
    if (vessel.craft != nullptr && !vessel.is_gone())
      write_contents(json, *world.present_craft(vessel.id));
  });
  write_events(json, world.system(), voyage.events);
  if (voyage.verdict) {
    json.field("success", voyage.verdict->success);
    json.field("flown", voyage.flown.value);
    if (!voyage.verdict->success) json.field("reason", voyage.verdict->reason);
  }
  if (!voyage.flown) return;
  json.objects("remarks", voyage.remarks, [&](const Pilot::Remark& remark) {
    json.field("time", remark.time);
    json.field("text", remark.text);
  });
}

void write_json(const World& world, const Account& voyage) {
  Json::print([&](Json& json) { write_voyage(json, world, voyage); });
}

std::string failure_of(const Account& voyage, const Verdict& verdict) {
  return fmt::format("{} failed: {}\n", voyage.is_scripted ? "Script" : "Mission",
                     printable(verdict.reason));
}

/// Of each vessel that was cut loose on the way, only the last event is kept.
std::vector<Event> notable_events(const Account& voyage) {
  std::vector<Event> events;
  std::set<VesselId> told;
  for (const Event& event : voyage.events | std::views::reverse) {
    const bool is_debris = event.vessel.index() >= voyage.first_vessel_count;
    // The timeline tells of a collision by the older vessel's event.
    if (event.kind == EventKind::collision && event.other < event.vessel) continue;
    if (!is_debris || told.insert(event.vessel).second) events.push_back(event);
  }
  std::ranges::reverse(events);
  return events;
}

/// The pilot's reason for failing is no sentence about the pilot, as its other remarks are.
std::vector<Pilot::Remark> worded_remarks(const Account& voyage) {
  std::vector<Pilot::Remark> remarks = voyage.remarks;
  if (voyage.verdict && !voyage.verdict->success && !remarks.empty())
    remarks.back().text.insert(0, "reports failure: ");
  return remarks;
}

std::string whereabouts(const VesselStatus& vessel, const Body& body) {
  if (!vessel.conic || vessel.situation == Situation::flying) {
    const auto [latitude, longitude, altitude] = vessel.surface;
    return fmt::format("{:.2f}° {}, {:.2f}° {}", std::abs(to_degrees(latitude)),
                       latitude < 0 ? 'S' : 'N', std::abs(to_degrees(longitude)),
                       longitude < 0 ? 'W' : 'E');
  }
  const std::string low = format_length(vessel.conic->periapsis() - body.radius);
  if (vessel.conic->apoapsis() >= body.soi_radius) return "periapsis " + low;
  return fmt::format("{} by {}", low, format_length(vessel.conic->apoapsis() - body.radius));
}

/// Over the ground in the air, blank at rest, and otherwise orbital.
std::string speed_of(const VesselStatus& vessel, const Body& body, Time time) {
  if (!vessel.conic && vessel.situation != Situation::destroyed) return "";
  const bool is_in_air = vessel.situation == Situation::flying;
  const Vec3 wind = is_in_air ? body.surface_state(vessel.surface, time).velocity : Vec3{};
  return fmt::format("{:.0f} m/s", length(vessel.state.velocity - wind));
}

void print_vessels(const World& world) {
  Table table({">Id", "Vessel", "Body", "Situation", ">Altitude", ">Speed", "Orbit or place"});
  for (std::size_t index = 0; index < world.vessel_count(); ++index) {
    const VesselStatus vessel = world.vessel(VesselId::at(index));
    const Body& body = world.system()[vessel.body];
    if (vessel.situation == Situation::docked) {
      table.add(
          {std::to_string(vessel.id.value), std::string(vessel.name), "", "docked", "", "", ""});
      continue;
    }
    table.add({std::to_string(vessel.id.value), std::string(vessel.name), body.name,
               std::string(to_string(vessel.situation)), format_length(vessel.surface.altitude),
               speed_of(vessel, body, world.time()), whereabouts(vessel, body)});
  }
  table.print();
}

/// Of a vessel whose crew needs life support.
void print_stocks(const World& world, VesselId id) {
  const VesselStatus vessel = world.vessel(id);
  if (vessel.craft == nullptr || !vessel.craft->life_support || vessel.is_gone()) return;
  const auto craft = world.present_craft(id);
  std::size_t living = 0;
  std::size_t aboard = 0;
  for (const Part& part : craft->parts) {
    living += static_cast<std::size_t>(std::ranges::count(part.crew, true, &CrewMember::is_alive));
    aboard += part.crew.size();
  }
  if (aboard == 0) return;
  fmt::print("{} has {} of its crew of {} alive.\n", printable(vessel.name), living, aboard);
  Table table({"Resource", ">Amount", ">Capacity"});
  for (const auto& [resource, amount, capacity] : resource_totals(*craft))
    table.add({resource, fmt::format("{:.1f}", amount), fmt::format("{:.1f}", capacity)});
  table.print();
  fmt::print("\n");
}

/// "41,000 times real time", to two figures.
std::string pace_of(double duration, double wall_time) {
  const double ratio = duration / std::max(wall_time, 1e-6);
  if (ratio < 10) return fmt::format("{:.2g} times real time", ratio);
  const double unit = std::pow(10.0, std::floor(std::log10(ratio)) - 1);
  return format_whole(std::round(ratio / unit) * unit) + " times real time";
}

void print_mission(const World& world, const Account& voyage) {
  if (!voyage.verdict) {
    if (!voyage.is_scripted) fmt::print("The mission is still under way.\n");
  } else if (voyage.verdict->success) {
    fmt::print("{}\n", voyage.is_scripted ? "The script has finished." : "Mission accomplished.");
  } else {
    fmt::print("{}", failure_of(voyage, *voyage.verdict));
  }
  if (voyage.has_changed_vessel || !voyage.flown) return;
  fmt::print("{} has spent {} m/s of delta-v.\n", printable(world.vessel(voyage.flown).name),
             format_whole(world.instruments(voyage.flown).delta_v_spent));
}

void print_text(const World& world, const Account& voyage) {
  const Calendar& calendar = world.system().calendar();
  fmt::print("{} from {} to {}\n\n", count_of(world.vessel_count(), "vessel"),
             format_date(voyage.start, calendar), format_date(world.time(), calendar));
  print_timeline(world, notable_events(voyage), worded_remarks(voyage));
  fmt::print("\n");
  print_vessels(world);
  fmt::print("\n");
  constexpr std::size_t most_listed = 10;
  for (std::size_t index = 0; index < std::min(world.vessel_count(), most_listed); ++index)
    print_stocks(world, VesselId::at(index));
  if (voyage.flown || voyage.verdict) print_mission(world, voyage);
  const double duration = world.time() - voyage.start;
  fmt::print("Simulated {} with {} in {:.1f} ms: {}.\n", format_duration(duration, calendar),
             count_of(voyage.events.size(), "event"), 1e3 * voyage.wall_time,
             pace_of(duration, voyage.wall_time));
  for (const std::string& file : voyage.files) fmt::print("Wrote {}\n", printable(file));
}

}  // namespace

std::string account_as_json(const World& world, const Account& voyage) {
  return Json::text([&](Json& json) { write_voyage(json, world, voyage); });
}

void print_failure(const Account& voyage) {
  if (voyage.verdict && !voyage.verdict->success)
    fmt::print(stderr, "{}", failure_of(voyage, *voyage.verdict));
}

bool give_account(const World& world, const Account& voyage, bool as_json) {
  (as_json ? write_json : print_text)(world, voyage);
  if (as_json) print_failure(voyage);
  return !voyage.verdict || voyage.verdict->success;
}

}  // namespace periapse::cli
