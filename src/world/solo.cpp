#include "world/solo.hpp"

#include "world/custody.hpp"

namespace periapse {

World solo_copy(const World& world, VesselId id) {
  const WorldState& whole = WorldAccess::state(world);
  World copy(whole.system, whole.time, nullptr, whole.grid.steps_per_second);
  WorldState& solo = WorldAccess::state(copy);
  solo.reliefs = whole.reliefs;
  solo.cheats = whole.cheats;
  solo.parts_made = whole.parts_made;

  const VesselStatus status = status_of(whole, id);
  FlightState vessel = flight_state_of(whole, id);
  vessel.id = create_vessel(solo, status.name);
  vessel.stowed.clear();
  for (DockedVessel& docked : vessel.craft.docked) docked.id = {};
  const Destination destination =
      status.conic ? Destination(*status.conic)
                   : Resting{status.surface, status.situation == Situation::splashed};
  if (whole.fleet.find(id) == nullptr) {
    park(solo, std::move(vessel), destination);
    return copy;
  }
  move_vessel(solo, vessel.id, vessel.body, destination, solo.time);
  solo.fleet.tick = whole.fleet.tick;
  launch(solo, std::move(vessel));
  return copy;
}

}  // namespace periapse
