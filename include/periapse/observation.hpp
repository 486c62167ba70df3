// What a renderer or a debugger reads of a world, beyond its vessels' states.
#pragma once

#include <vector>

#include "periapse/actuators.hpp"
#include "periapse/exposure.hpp"
#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// As `World::neighbours`, but in id order, which spares the sorting. It replaces what `found`
/// held.
void locate_vessels(const World& world, const Observer& observer, double radius,
                    std::vector<Neighbour>& found);

/// A place where a vessel touches something, in its craft's frame.
struct ContactPoint {
  PartId part;
  Vec3 position;
  Vec3 normal;          // unit, toward the vessel
  VesselId other = {};  // null for the ground
};

/// Where its parts are within 2 cm of the ground or of another vessel. The solver keeps no
/// contacts, so they are found afresh. `id` must be one that the world contains.
std::vector<ContactPoint> contact_points(const World& world, VesselId id);

/// In m from a craft's centre of mass to flat ground that it would just touch. `down` is a unit
/// vector in the craft's frame.
double stance_of(const Craft& craft, Vec3 down);

/// As of its last grid point, if it is flying. Empty for a bare object.
ActuatorReadings read_actuators(const World& world, VesselId id);
/// Its solar panels at the present time, in the order of the parts.
std::vector<PanelReading> read_panels(const World& world, VesselId id);

/// In the order of the parts. Empty for a bare object.
std::vector<HeatReading> read_heat(const World& world, VesselId id);
std::vector<BuoyancyReading> read_buoyancy(const World& world, VesselId id);

}  // namespace periapse
