#include "pilot/rehearsal.hpp"

#include <algorithm>

#include "flight/footprint.hpp"
#include "pilot/loss.hpp"
#include "world/solo.hpp"

namespace periapse {
namespace {

// In units of `Work`.
constexpr double copy_work = 300;
constexpr double tick_work = 6;
constexpr double step_work = 2;
constexpr double part_step_work = 0.05;
constexpr double command_part_work = 4;
constexpr double contact_step_work = 30;
constexpr double contact_part_step_work = 1;
constexpr double collision_part_step_work = 8;

constexpr int most_ticks = 200'000;
constexpr double longest_stride = 0.5;   // s of flight between two counts of the work
constexpr double contact_stride = 0.1;   // the same, near the ground
constexpr double contact_height = 20;    // m, of its centre
constexpr double debris_distance = 150;  // m, beyond which a dropped stage can do no harm

double part_count(const Rehearsal& rehearsal) {
  const Craft* craft = rehearsal.vessel().craft;
  return craft == nullptr ? 0 : static_cast<double>(craft->parts.size());
}

/// Returns the work.
double tick(Rehearsal& rehearsal, const Script& script) {
  std::vector<Command> commands;
  Cockpit cockpit(rehearsal.world, rehearsal.pilot, commands);
  rehearsal.peak_heat = std::max(rehearsal.peak_heat, cockpit.gauges.heat);
  const Controls before = cockpit.controls;
  rehearsal.progress = script(cockpit);
  const double work =
      tick_work + (commands.empty() ? 0 : command_part_work * part_count(rehearsal));
  if (cockpit.controls != before)
    commands.emplace_back(SetControls{cockpit.vessel.id, cockpit.controls});
  for (const Command& command : commands) static_cast<void>(rehearsal.world.apply(command));
  return work;
}

double radius_of(const Craft& craft) { return reach_of(craft, mass_properties(craft).centre); }

/// Returns whether any that is left may touch the vessel.
bool clear_debris(Rehearsal& rehearsal) {
  World& world = rehearsal.world;
  const WorldState& state = WorldAccess::state(world);
  if (state.fleet.flights().size() + state.assemblies.size() < 2) return false;
  const VesselStatus own = rehearsal.vessel();
  if (own.is_gone()) return false;
  bool is_near = false;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselId id = VesselId::at(i);
    if (id == own.id || craft_of(state, id) == nullptr) continue;
    const VesselStatus other = world.vessel(id);
    if (other.is_gone()) continue;
    const double distance = length(other.state.position - own.state.position);
    if (distance > debris_distance) {
      static_cast<void>(world.apply(RemoveVessel{id}));
    } else if (!is_near && world.is_stepping(id)) {
      is_near = distance < radius_of(*own.craft) + radius_of(*other.craft);
    }
  }
  return is_near;
}

/// As far as `wake`, but no further than into the first `stride` s of flight.
Time end_of_stride(const World& world, VesselId vessel, Time wake, double stride) {
  const WorldState& state = WorldAccess::state(world);
  const Time flight =
      world.is_stepping(vessel) ? world.time() : std::max(world.time(), state.alarms.next_time());
  return flight < wake ? std::min(wake, state.grid.round_up(flight + stride)) : wake;
}

/// How far it may fly between two counts of the work, and the work of each step.
struct Stride {
  double duration = 0;
  double step_work = 0;
};

Stride stride_of(const Rehearsal& rehearsal, bool may_collide) {
  const World& world = rehearsal.world;
  const double parts = part_count(rehearsal);
  const auto flights = static_cast<double>(WorldAccess::state(world).fleet.flights().size());
  const double work = step_work * flights + part_step_work * parts;
  if (may_collide) return {world.step(), work + collision_part_step_work * parts};
  if (world.is_stepping(rehearsal.pilot.vessel) && rehearsal.gauges().height < contact_height)
    return {contact_stride, work + contact_step_work + contact_part_step_work * parts};
  return {longest_stride, work};
}

Work count(Rehearsal& rehearsal, double work) {
  rehearsal.work += work;
  return Work(work);
}

}  // namespace

Rehearsal::Rehearsal(const Cockpit& cockpit)
    : world(solo_copy(cockpit.world, cockpit.vessel.id)),
      pilot{.vessel = VesselId::at(0),
            .mission = cockpit.pilot.mission,
            .start = cockpit.pilot.start,
            .step = cockpit.pilot.step,
            .memory = {cockpit.memory.since, cockpit.memory.burn},
            .staging = cockpit.pilot.staging,
            .is_rehearsing = true} {}

Task<Rehearsal> rehearse(Rehearsal rehearsal, Script script, double most_flight) {
  co_await count(rehearsal, copy_work);
  World& world = rehearsal.world;
  const Grid grid = WorldAccess::state(world).grid;
  const VesselId vessel = rehearsal.pilot.vessel;
  rehearsal.progress = {};
  double flight = 0;
  for (int ticks = 0; ticks < most_ticks && flight < most_flight; ++ticks) {
    if (std::string loss = loss_of(world, vessel); !loss.empty())
      rehearsal.progress = Progress::failed(std::move(loss));
    if (rehearsal.progress.kind != Progress::Kind::going) break;
    co_await count(rehearsal, tick(rehearsal, script));
    bool may_collide = clear_debris(rehearsal);
    const double pause = std::clamp(rehearsal.progress.pause, world.step(), Time::limit);
    const Time wake = grid.round_up(std::min(world.time() + pause, Time(Time::limit)));
    while (world.time() < wake && flight < most_flight) {
      const Time start = world.time();
      const Stride stride = stride_of(rehearsal, may_collide);
      world.advance_to(end_of_stride(world, vessel, wake, stride.duration));
      const double flown = std::min(world.time() - start, stride.duration);
      if (world.is_stepping(vessel)) flight += flown;
      may_collide = clear_debris(rehearsal);
      co_await count(rehearsal, tick_work + flown / world.step() * stride.step_work);
    }
  }
  co_return rehearsal;
}

}  // namespace periapse
