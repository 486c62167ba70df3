#include <fmt/core.h>

#include <ranges>

#include "input.hpp"
#include "progress.hpp"
#include "table.hpp"
#include "timeline.hpp"

namespace periapse::cli {
namespace {

double step_of(const RunOptions& options, double duration, const Calendar& calendar) {
  const double step = must(parse_duration(options.step.value_or(""), calendar), "--step");
  if (step <= 0 || duration / step > 1e10) {
    throw BadInput({"--step: it must be positive, and make at most 1e10 steps"});
  }
  return step;
}

/// Each target is counted from the start, so that no rounding builds up over many steps.
std::vector<Event> advance(World& world, double duration, double step, Progress& progress) {
  std::vector<Event> events;
  const Time start = world.time();
  double done = 0;
  for (std::uint64_t count = 1; count == 1 || done < duration; ++count) {
    done = std::min(duration, static_cast<double>(count) * step);
    const auto found = world.advance_to(start + done);
    events.insert(events.end(), found.begin(), found.end());
    if (done < duration) progress.show(done / duration);
  }
  return events;
}

void write_json(const World& world, std::span<const Event> events) {
  Json::print([&](Json& json) {
    json.field("time", world.time());
    json.objects("vessels", std::views::iota(std::size_t{0}, world.vessel_count()),
                 [&](auto index) {
                   const VesselStatus vessel = world.vessel(VesselId::at(index));
                   json.field("id", vessel.id.value);
                   json.field("name", vessel.name);
                   json.field("body", world.system()[vessel.body].name);
                   json.field("situation", to_string(vessel.situation));
                   json.field("position", vessel.state.position);
                   json.field("velocity", vessel.state.velocity);
                   json.field("altitude", vessel.surface.altitude);
                   json.field("latitude", to_degrees(vessel.surface.latitude));
                   json.field("longitude", to_degrees(vessel.surface.longitude));
                 });
    write_events(json, "events", world.system(), events);
  });
}

std::string whereabouts(const VesselStatus& vessel, const Body& body) {
  if (!vessel.conic) {
    const auto [latitude, longitude, altitude] = vessel.surface;
    return fmt::format("{:.2f}° {}, {:.2f}° {}", std::abs(to_degrees(latitude)),
                       latitude < 0 ? 'S' : 'N', std::abs(to_degrees(longitude)),
                       longitude < 0 ? 'W' : 'E');
  }
  const std::string low = format_length(vessel.conic->periapsis() - body.radius);
  if (vessel.conic->apoapsis() >= body.soi_radius) return "periapsis " + low;
  return fmt::format("{} by {}", low, format_length(vessel.conic->apoapsis() - body.radius));
}

void print_vessels(const World& world) {
  Table table({">Id", "Vessel", "Body", "Situation", ">Altitude", ">Speed", "Orbit or place"});
  for (std::size_t index = 0; index < world.vessel_count(); ++index) {
    const VesselStatus vessel = world.vessel(VesselId::at(index));
    const Body& body = world.system()[vessel.body];
    const bool resting = !vessel.conic && vessel.situation != Situation::destroyed;
    table.add({std::to_string(vessel.id.value), std::string(vessel.name), body.name,
               std::string(to_string(vessel.situation)), format_length(vessel.surface.altitude),
               resting ? "" : fmt::format("{:.0f} m/s", length(vessel.state.velocity)),
               whereabouts(vessel, body)});
  }
  table.print();
}

}  // namespace

void run_command(const CommonOptions& common, const RunOptions& options) {
  Scenario scenario = open_scenario(common);
  World& world = scenario.world;
  const Calendar& calendar = world.system().calendar();
  const double duration = duration_of(options.duration, scenario);
  const Time start = world.time();

  std::vector<Event> events;
  double wall_time = 0;
  {
    Progress progress;
    const double natural_step = progress.is_visible() ? std::max(duration / 200, 1.0) : duration;
    events = advance(world, duration,
                     options.step ? step_of(options, duration, calendar) : natural_step, progress);
    wall_time = progress.seconds();
  }
  if (common.json) {
    write_json(world, events);
    return;
  }
  fmt::print("{} from {} to {}\n\n", count_of(world.vessel_count(), "vessel"),
             format_date(start, calendar), format_date(world.time(), calendar));
  print_timeline(world, events);
  fmt::print("\n");
  print_vessels(world);
  fmt::print("\nSimulated {} with {} in {:.1f} ms.\n", format_duration(duration, calendar),
             count_of(events.size(), "event"), 1e3 * wall_time);
}

}  // namespace periapse::cli
