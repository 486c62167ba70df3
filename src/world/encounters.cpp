#include "world/encounters.hpp"

#include "world/capture.hpp"
#include "world/custody.hpp"
#include "world/proximity.hpp"
#include "world/sensing.hpp"

namespace periapse {
namespace {

constexpr double parking_lead = 4 * waking_lead;  // s

using Keeper = Watch::Keeper;

bool must_fly(WorldState& world, VesselPair pair) {
  const Keeper first = world.watch.find(pair.first)->keeper;
  const Keeper second = world.watch.find(pair.second)->keeper;
  if (first == Keeper::fleet || second == Keeper::fleet) return are_near(world, world.watch, pair);
  return first == Keeper::rails && second == Keeper::rails && !ride_together(world, pair) &&
         are_near(world, world.watch, pair) && may_touch(world, world.watch, pair, waking_lead);
}

/// Returns whether any was not flying yet.
bool wake(WorldState& world, std::span<const VesselPair> near) {
  bool has_woken = false;
  for (const auto& [first, second] : near) {
    for (const VesselId id : {first, second}) {
      if (world.fleet.find(id) != nullptr) continue;
      call_to_flight(world, id);
      has_woken = true;
    }
  }
  while (world.alarms.next_time() <= world.time) ring_alarm(world);
  return has_woken;
}

void drop_loose_tethers(WorldState& world) {
  std::erase_if(world.tethers, [&](const Tether& tether) {
    const auto holds = [&](std::size_t end) {
      return world.watch.find(tether.vessels[end]) != nullptr &&
             std::ranges::count(craft_of(world, tether.vessels[end])->parts, tether.parts[end],
                                &Part::id) > 0;
    };
    return tether.vessels[0] == tether.vessels[1] || !holds(0) || !holds(1);
  });
}

/// Lists the pairs that have settled on each other. Returns false if any other pair must fly on.
bool can_coast(WorldState& world, const Group& group, std::vector<VesselPair>& settled) {
  // This is as costly as a step's own search, so it is tried only twice a second.
  if (world.fleet.tick % std::max(1, world.grid.steps_per_second / 2) != 0) return false;
  const Time time = world.grid.time_of(world.fleet.tick);
  std::vector<VesselPair> restless;
  for (const VesselPair& pair : group.pairs) {
    if (!may_touch(world, world.watch, pair, parking_lead)) continue;
    const bool is_tender = time < world.fleet.find(pair.first)->state().helm.tender_until;
    (!is_tender && have_settled(world, world.watch, pair) ? settled : restless).push_back(pair);
  }
  // Two that both rest on a third need not touch each other.
  const std::vector<Group> convoys = groups_of(settled);
  return std::ranges::all_of(restless, [&](VesselPair pair) {
    return std::ranges::any_of(convoys, [&](const Group& convoy) {
      return std::ranges::binary_search(convoy.members, pair.first) &&
             std::ranges::binary_search(convoy.members, pair.second);
    });
  });
}

}  // namespace

std::vector<Group> meet(WorldState& world) {
  const Tick tick = world.fleet.is_empty() ? world.grid.next(world.time) : world.fleet.tick;
  bool has_changed = false;
  std::span<const VesselPair> pairs;
  std::vector<VesselPair> near;
  const auto captures = [&](VesselPair pair) { return try_capture(world, pair); };
  do {
    has_changed = has_changed || world.watch.has_notes();
    pairs = world.watch.pairs_at(world, tick);
    near.clear();
    std::ranges::copy_if(pairs, std::back_inserter(near),
                         [&](VesselPair pair) { return must_fly(world, pair); });
  } while (!near.empty() && (wake(world, near) || std::ranges::any_of(near, captures)));

  if (has_changed) {
    forget_lost_sightings(world);
    drop_loose_tethers(world);
  }
  for (const VesselPair& pair : pairs) sense(world, pair);
  world.watch.look_ahead(world, tick);
  rearm_ports(world, near);
  if (near.empty()) {
    world.overlaps.clear();
    return {};
  }
  std::vector<Group> groups = groups_of(near);
  collide(world, groups);
  return groups;
}

void hold_together(WorldState& world, const Group& group) {
  const auto all_want = [&](Outcome::Next next) {
    return std::ranges::all_of(
        group.members, [&](VesselId id) { return world.fleet.find(id)->outcome().is_only(next); });
  };
  if (all_want(Outcome::Next::rest)) return;
  std::vector<VesselPair> settled;
  if (all_want(Outcome::Next::rails) && can_coast(world, group, settled)) {
    for (const Group& convoy : groups_of(settled)) park_convoy(world, convoy.members);
    return;
  }
  for (const VesselId id : group.members) world.fleet.find(id)->stay_in_flight();
}

}  // namespace periapse
