// To a periapsis at a moon, a sibling or the parent.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

enum TransferPhase : std::uint8_t { awaiting_node, burning };

constexpr int most_corrections = 8;
constexpr double least_correction = 0.1;  // m/s; a smaller one can wait until it has grown

struct TransferMemory {
  int phase = awaiting_node;
  int burns = 0;
};

void persist(auto& field, TransferMemory& it) {
  field("phase", it.phase);
  field("attempts", it.burns);
}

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

Progress arrive(const Body& target, double altitude, double miss) {
  const std::string nears = fmt::format("nears {}, with its periapsis at {}", target.name,
                                        format_length(altitude + miss));
  // A vessel that steers by its gimbals cannot make a fine correction.
  if (is_near_altitude(altitude + miss, altitude) || std::abs(miss) < altitude / 2)
    return Progress::done(nears);
  return Progress::failed(fmt::format("it {} and not {}", nears, format_length(altitude)));
}

/// After the departure it looks again soon, at each new sphere of influence, and halfway along any
/// long leg, and corrects whatever has crept in.
Progress transfer(Cockpit& cockpit, const MissionStep& step, TransferMemory& memory) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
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
    if (memory.burns > most_corrections)
      return Progress::failed("it cannot find its way to " + target.name);
    const bool departs = memory.burns == 0;
    const Planner::Plan plan =
        planner_for(cockpit, departs ? 120 : 10).transfer(target.id, altitude);
    const double least = std::max(finest_burn(cockpit), is_there ? 0 : least_correction);
    if (!arrival || !is_below(plan, least)) {
      ++memory.burns;
      memory.phase = burning;
      return begin_burn(cockpit, plan, departs ? "the transfer to " + target.name : "a correction");
    }
  }
  if (is_there) return arrive(target, altitude, miss);
  return Progress::after(
      pause_on(path.patches[0].end - cockpit.now, has_just_burned && memory.burns == 1));
}

}  // namespace

StepType transfer_step() { return make_step({"transfer", {"body"}, {"altitude"}}, transfer); }

}  // namespace periapse
