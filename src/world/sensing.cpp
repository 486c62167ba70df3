#include "world/sensing.hpp"

#include "encounter/regions.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

void report(WorldState& world, const Sighting& sighting, bool enters, double delay) {
  world.report({world.time + delay, enters ? EventKind::region_entry : EventKind::region_exit,
                sighting.owner, status_of(world, sighting.owner).body, sighting.other,
                sighting.sensor});
}

void sense_one_way(WorldState& world, VesselPair pair, const Mover& owner, const Mover& other) {
  for (const PartIndex index : world.watch.find(pair.first)->sensors) {
    const Part& part = owner.craft->parts[index];
    const Sighting sighting{pair.first, part.id, pair.second};
    if (!can_see(world, part, pair.second)) {
      if (world.sightings.erase(sighting) > 0) report(world, sighting, false, 0);
      continue;
    }
    const bool was_inside = world.sightings.contains(sighting);
    bool is_inside = was_inside;
    double time = 0;
    while (const auto crossing =
               next_crossing(owner, index, other.state, is_inside, time, world.grid.step())) {
      time = *crossing;
      is_inside = !is_inside;
      report(world, sighting, is_inside, time);
    }
    if (is_inside && !was_inside) world.sightings.insert(sighting);
    if (!is_inside && was_inside) world.sightings.erase(sighting);
  }
}

}  // namespace

bool can_see(const WorldState& world, const Part& sensor, VesselId other) {
  if (sensor.type->figures<Sensor>().is_active || world.watch.find(other)->has_active_sensor)
    return true;
  const Flight* flight = world.fleet.find(other);
  return flight != nullptr && flight->state().thrust > 0;
}

void sense(WorldState& world, VesselPair pair) {
  if (world.watch.find(pair.first)->sensors.empty() &&
      world.watch.find(pair.second)->sensors.empty())
    return;
  const auto [first, second] = bare_movers_of(world, pair);
  sense_one_way(world, pair, first, second);
  sense_one_way(world, {pair.second, pair.first}, second, first);
}

void forget_lost_sightings(WorldState& world) {
  std::erase_if(world.sightings, [&](const Sighting& sighting) {
    const Watch::Entry* owner = world.watch.find(sighting.owner);
    const Watch::Entry* other = world.watch.find(sighting.other);
    const auto is_the_sensor = [&](PartIndex index) {
      return craft_of(world, sighting.owner)->parts[index].id == sighting.sensor;
    };
    const bool holds = owner != nullptr && other != nullptr && owner->body == other->body &&
                       std::ranges::any_of(owner->sensors, is_the_sensor);
    if (!holds) report(world, sighting, false, 0);
    return !holds;
  });
}

}  // namespace periapse
