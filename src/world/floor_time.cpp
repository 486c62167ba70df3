#include "world/floor_time.hpp"

#include <algorithm>

#include "flight/floor.hpp"
#include "rails/ground_contact.hpp"

namespace periapse {
namespace {

Time time_below(const Conic& conic, double radius, Time now) {
  if (conic.periapsis() >= radius) return Time::never();
  const double offset = conic.time_to_radius(radius);
  const bool is_below = std::abs(conic.time_since_periapsis(now)) <= offset;
  return is_below ? now : conic.next_passage(-offset, now);
}

/// Half the margin along its path, and two steps, before it could touch. It goes back to the rails
/// only from the whole margin.
Time time_near_ground(const WorldState& world, const Body& body, const Conic& conic, double reach) {
  const Relief& relief = world.reliefs[body.id.index()];
  // Twice the reach allows for a slope of 60 degrees.
  const double clearance = 2 * reach + 1;
  for (GroundContact contact{world.time};;) {
    contact = next_ground_contact(conic, body, relief, contact.time, clearance);
    if (!(contact.time < Time(Time::limit))) return Time::never();
    const double speed = length(conic.state_at(contact.time).velocity) +
                         length(angular_velocity(body)) * body.radius;
    const double lead = std::min(handover_margin / (2 * speed), 60.0) + 2 * world.grid.step();
    if (contact.touches || contact.time - lead > world.time)
      return std::max(world.time, contact.time - lead);
  }
}

Time unrounded_floor_time(const WorldState& world, const Orbit& orbit, double reach) {
  const Body& body = (*world.system)[orbit.body];
  const Relief& relief = world.reliefs[body.id.index()];
  const double floor = flight_floor(body, relief, reach);
  if (orbit.conic.periapsis() >= std::min(floor, lowest_coast(body, relief, reach)))
    return Time::never();
  if (!floor_follows_ground(body, relief, reach)) return time_below(orbit.conic, floor, world.time);
  const Time in_air = body.atmosphere.depth > 0
                          ? time_below(orbit.conic, body.top_of_air(), world.time)
                          : Time::never();
  return std::min(in_air, time_near_ground(world, body, orbit.conic, reach));
}

}  // namespace

Time floor_time(const WorldState& world, VesselId id) {
  const Time time =
      unrounded_floor_time(world, world.rails.orbit(id), world.assemblies.at(id).reach());
  return time < Time(Time::limit) ? world.grid.round_up(time) : Time::never();
}

}  // namespace periapse
