// The steps that are made of planned burns.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/steps.hpp"

namespace periapse {
namespace {

enum ManoeuvrePhase : std::uint8_t { awaiting_node, burning };

constexpr int most_corrections = 8;
constexpr double least_correction = 0.1;  // m/s; a smaller one can wait until it has grown
constexpr int most_reshaping_burns = 3;
constexpr double roundest_miss = 0.01;  // the eccentricity up to which an orbit counts as a circle

/// The first patch about `target`, if the vessel is on its way there.
std::optional<Patch> arrival_at(const Trajectory& path, BodyId target) {
  const auto found =
      std::ranges::find(path.patches, target, [](const Patch& patch) { return patch.orbit.body; });
  return found == path.patches.end() ? std::nullopt : std::optional(*found);
}

/// A periapsis in the air must be met closely. One that is to be an orbit need not.
double arrival_tolerance(const Body& target, double altitude) {
  return altitude < target.atmosphere.depth ? 500 : std::max(500.0, altitude / 50);
}

/// In s until the next look at a leg that lasts this long.
double pause_on(double leg, bool has_just_departed) {
  if (has_just_departed) return std::min(leg + 60, 600.0);
  return leg > 1e6 ? leg / 2 : leg + 60;
}

/// Whether the orbit is now what a `circularise`, `apoapsis` or `periapsis` step asks for.
bool has_shape(const Cockpit& cockpit, StepKind kind, double altitude) {
  const Conic conic = cockpit.orbit().conic;
  if (kind == StepKind::circularise)
    return cockpit.vessel.situation == Situation::orbiting && conic.eccentricity() <= roundest_miss;
  const double apsis = kind == StepKind::periapsis ? conic.periapsis() : conic.apoapsis();
  return is_near_altitude(apsis - cockpit.body.radius, altitude);
}

Progress arrive(const Body& target, double altitude, double miss) {
  const std::string nears = fmt::format("nears {}, with its periapsis at {}", target.name,
                                        format_length(altitude + miss));
  // A vessel that steers by its gimbals cannot make a fine correction.
  if (is_near_altitude(altitude + miss, altitude) || std::abs(miss) < altitude / 2)
    return Progress::done(nears);
  return Progress::failed(fmt::format("it {} and not {}", nears, format_length(altitude)));
}

}  // namespace

/// After the departure it looks again soon, at each new sphere of influence, and halfway along any
/// long leg, and corrects whatever has crept in.
Progress transfer(Cockpit& cockpit, const MissionStep& step) {
  StepMemory& memory = cockpit.memory;
  if (memory.burn) return fly_burn(cockpit);
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  if (!cockpit.world.system().contains(step.body))
    return Progress::failed("the transfer names no body");
  const Body& target = cockpit.world.system()[step.body];
  const double altitude = step.altitude.value_or(parking_altitude(cockpit.world, target.id));
  const Trajectory path =
      cockpit.world.predict(cockpit.vessel.id, {.patches = 3, .revolutions = 1});
  const auto arrival = arrival_at(path, target.id);
  const double miss =
      arrival ? arrival->orbit.conic.periapsis() - target.radius - altitude : infinity;
  const bool is_there = cockpit.body.id == target.id;
  const bool has_just_burned = std::exchange(memory.phase, awaiting_node) == burning;

  if (std::abs(miss) > arrival_tolerance(target, altitude) &&
      (!has_just_burned || !arrival || is_there)) {
    if (memory.attempts > most_corrections)
      return Progress::failed("it cannot find its way to " + target.name);
    const bool departs = memory.attempts == 0;
    const Planner::Plan plan =
        planner_for(cockpit, departs ? 120 : 10).transfer(target.id, altitude);
    const double least = std::max(finest_burn(cockpit), is_there ? 0 : least_correction);
    if (!arrival || !is_below(plan, least)) {
      ++memory.attempts;
      cockpit.enter(burning);
      return begin_burn(cockpit, plan, departs ? "the transfer to " + target.name : "a correction");
    }
  }
  if (is_there) return arrive(target, altitude, miss);
  return Progress::after(
      pause_on(path.patches[0].end - cockpit.now, has_just_burned && memory.attempts == 1));
}

Progress reshape_orbit(Cockpit& cockpit, const MissionStep& step) {
  StepMemory& memory = cockpit.memory;
  if (memory.burn) return fly_burn(cockpit);
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  const bool is_low = step.kind == StepKind::periapsis;
  const double altitude = step.altitude.value_or(parking_altitude(cockpit.world, cockpit.body.id));
  const std::string purpose = step.kind == StepKind::circularise
                                  ? "a circular orbit"
                                  : fmt::format("{} of {}", is_low ? "a periapsis" : "an apoapsis",
                                                format_length(altitude));
  if (memory.attempts++ > 0) {
    if (has_shape(cockpit, step.kind, altitude)) return report_orbit(cockpit);
    if (memory.attempts > most_reshaping_burns || cockpit.vessel.situation == Situation::flying) {
      return Progress::failed(fmt::format("it has not reached {}: its path at {} is {}", purpose,
                                          cockpit.body.name, describe_orbit(cockpit)));
    }
  }
  const Planner planner = planner_for(cockpit);
  if (step.kind != StepKind::circularise)
    return begin_burn(cockpit,
                      planner.change_apsis(is_low ? Apsis::periapsis : Apsis::apoapsis, altitude),
                      purpose);
  const Conic conic = cockpit.orbit().conic;
  const bool is_hop = conic.is_closed() && conic.periapsis() < cockpit.body.top_of_air();
  return begin_burn(cockpit, planner.circularise(is_hop ? Apsis::apoapsis : Apsis::periapsis),
                    purpose);
}

Progress burn_nodes(Cockpit& cockpit) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
  const std::span<const Node> nodes = cockpit.world.nodes(cockpit.vessel.id);
  if (nodes.empty()) return Progress::done("has no more nodes");
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  cockpit.commands.emplace_back(SetNodes{cockpit.vessel.id, {nodes.begin() + 1, nodes.end()}});
  Progress progress = begin_burn(cockpit, std::vector{nodes[0]}, "its next node");
  if (cockpit.memory.burn) cockpit.memory.burn->tolerance = 1 + nodes[0].delta_v() / 50;
  return progress;
}

}  // namespace periapse
