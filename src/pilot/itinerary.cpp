// From where to go, to the steps that get there.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "celestial/spin.hpp"
#include "pilot/aeroplane/aeroplane.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/berth.hpp"
#include "pilot/journey.hpp"
#include "pilot/place.hpp"
#include "pilot/target.hpp"
#include "pilot/thrusters.hpp"

namespace periapse {
namespace {

bool stays_up(const VesselStatus& vessel) {
  return vessel.situation == Situation::orbiting || vessel.situation == Situation::escaping;
}

std::optional<Error> check(const World& world, const VesselStatus& vessel, const Itinerary& trip) {
  if (vessel.situation == Situation::destroyed)
    return Error{fmt::format("{} has been destroyed", vessel.name)};
  if (vessel.situation == Situation::docked) {
    return Error{fmt::format("{} is docked, and is part of {}", vessel.name,
                             world.vessel(world.carrier(vessel.id)).name)};
  }
  if (vessel.craft == nullptr) return Error{"only a vessel with parts can be flown"};
  if (trip.to && !world.system().contains(trip.to)) return Error{"there is no such body"};
  if (trip.to && trip.land && !world.system()[trip.to].terrain.is_solid)
    return Error{world.system()[trip.to].name + " has no ground to land on"};
  if (trip.returns && !trip.to) return Error{"a return needs a destination"};
  if (trip.inclination && !(*trip.inclination >= 0 && *trip.inclination <= pi))
    return Error{"an inclination is from 0 to 180 degrees"};
  if (vessel.conic && stays_up(vessel)) {
    if (const std::string fault = plane_fault(*vessel.conic, trip.inclination); !fault.empty())
      return Error{fault};
  }
  const Body& body = world.system()[vessel.body];
  const double lowest = clear_altitude(world, body.id);
  const double highest = std::min(body.soi_radius - body.radius, 1e18);
  if (trip.orbit && !(*trip.orbit > lowest && *trip.orbit < highest)) {
    return Error{fmt::format("an orbit of {} must lie between {} and {}", body.name,
                             format_length(lowest), format_length(highest))};
  }
  return std::nullopt;
}

/// What can be known before the flight; empty if nothing is wrong.
std::string docking_fault(const World& world, const VesselStatus& vessel, VesselId target) {
  std::string fault = target_fault(world, vessel, target);
  if (fault.empty()) fault = port_fault(*vessel.craft, world.vessel(target));
  if (fault.empty()) fault = Thrusters(*vessel.craft, mass_properties(*vessel.craft).mass).fault();
  return fault;
}

Result<Mission> plan_docking(const World& world, const VesselStatus& vessel,
                             const Itinerary& trip) {
  if (trip.to || trip.land) return Error{"a trip that docks goes nowhere else"};
  const VesselId target = world.carrier(trip.dock);
  if (const std::string fault = docking_fault(world, vessel, target); !fault.empty())
    return Error{fmt::format("{} cannot dock: {}", vessel.name, fault)};
  Mission mission;
  if (trip.orbit || !stays_up(vessel))
    mission.steps.push_back({.kind = StepKind::ascend, .altitude = trip.orbit, .target = target});
  mission.steps.push_back({.kind = StepKind::rendezvous, .target = target});
  mission.steps.push_back({.kind = StepKind::dock, .target = target});
  return mission;
}

std::optional<Error> check_places(const World& world, const VesselStatus& vessel,
                                  const Itinerary& trip) {
  const bool ends_on_ground = trip.land || trip.returns;
  if (trip.at && !ends_on_ground) return Error{"only a trip that lands has a place to land at"};
  if (trip.drive && !ends_on_ground && (trip.to || trip.orbit || trip.inclination || vessel.conic))
    return Error{"it must land before it can drive"};
  for (const Place& place : {trip.at, trip.drive}) {
    if (!place) continue;
    if (place.vessel == vessel.id) return Error{"a vessel cannot be its own target"};
    const auto point = locate(world, trip.to && !trip.returns ? trip.to : vessel.body, place);
    if (!point) return point.error();
  }
  return std::nullopt;
}

/// Whether it is high up and fast, on a path that only dips into the air or the ground.
bool is_arriving(const World& world, const VesselStatus& vessel) {
  return vessel.conic && vessel.surface.altitude > 2 * parking_altitude(world, vessel.body) &&
         vessel.conic->periapsis() > world.system()[vessel.body].radius / 2;
}

/// Whether a rocket on the ground is too far from `place` to hop there.
bool is_beyond_a_hop(const World& world, const VesselStatus& vessel, const SurfacePoint& place) {
  const double range =
      elementary::angle_between(direction_of(place.latitude, place.longitude),
                                direction_of(vessel.surface.latitude, vessel.surface.longitude));
  const bool has_air = world.system()[vessel.body].atmosphere.depth > 0;
  return !vessel.conic && !is_aeroplane(world, vessel) && range > to_radians(has_air ? 45 : 100);
}

/// The step, if any, that puts it in the orbit from which the trip goes on.
void add_first_orbit(Mission& mission, const World& world, const VesselStatus& vessel,
                     const Itinerary& trip) {
  const bool stays = trip.to == vessel.body && trip.via.empty();
  const double low = parking_altitude(world, vessel.body);
  MissionStep ascent{.kind = StepKind::ascend,
                     .altitude = trip.orbit.value_or(low),
                     .inclination = trip.inclination,
                     .optimise = trip.optimise};
  bool only_lands = stays && trip.land && (vessel.conic || !(trip.orbit || trip.inclination));
  if (const auto place = locate(world, vessel.body, trip.at);
      place && stays && trip.at && !vessel.conic) {
    only_lands = only_lands && !is_beyond_a_hop(world, vessel, *place);
    const double latitude = std::abs(place->latitude);
    if (!trip.inclination && latitude > std::abs(vessel.surface.latitude) + to_radians(1))
      ascent.inclination = latitude;
  }
  if (stays && trip.aerobrake && vessel.conic) {
    mission.steps.push_back({.kind = StepKind::aerobrake, .altitude = trip.orbit});
  } else if (!stays && !trip.orbit && !stays_up(vessel) && is_arriving(world, vessel)) {
    mission.steps.push_back({.kind = StepKind::periapsis, .altitude = low});
  } else if (trip.orbit || !(stays ? only_lands : stays_up(vessel))) {
    mission.steps.push_back(ascent);
  }
}

Result<Mission> plan_flight(const World& world, const VesselStatus& vessel, Itinerary trip) {
  const BodyId start = vessel.body;
  if (!trip.to) trip.to = start;
  if (trip.flyby && trip.returns && !trip.assists && trip.to != start) {
    // A flyby that leads home is an assist on a route back to the start.
    trip.via.push_back(std::exchange(trip.to, start));
    trip.flyby = trip.returns = false;
    trip.land = true;
  }
  const bool stays = trip.to == start && trip.via.empty();
  Mission mission;
  mission.goal = {.body = trip.returns ? start : trip.to, .situations = {Situation::orbiting}};
  if (trip.flyby) mission.goal.situations.clear();
  add_first_orbit(mission, world, vessel, trip);
  if (auto error = add_journey(mission, world, start, trip)) return *error;
  if (trip.returns && !stays) {
    if (trip.land) {
      mission.steps.push_back({StepKind::land});
      mission.steps.push_back({.kind = StepKind::ascend, .optimise = trip.optimise});
    }
    const Itinerary back{.to = start, .land = true, .at = trip.at};
    if (auto error = add_journey(mission, world, trip.to, back)) return *error;
  }
  if (trip.land || trip.returns) {
    mission.steps.push_back({.kind = StepKind::land, .at = trip.at});
    mission.goal.situations = {Situation::landed, Situation::splashed};
  }
  return mission;
}

}  // namespace

Result<Mission> plan_mission(const World& world, VesselId vessel, const Itinerary& itinerary) {
  if (!world.contains(vessel)) return Error{"there is no such vessel"};
  const VesselStatus status = world.vessel(vessel);
  if (auto error = check(world, status, itinerary)) return *error;
  if (auto error = check_places(world, status, itinerary)) return *error;
  if (itinerary.dock) return plan_docking(world, status, itinerary);
  const bool stays = !itinerary.to || (itinerary.to == status.body && itinerary.via.empty());
  const bool is_local = stays && !itinerary.orbit && !itinerary.inclination && !itinerary.land;
  if (is_local && !itinerary.drive && !itinerary.optimise && is_aeroplane(world, status))
    return Mission{{{.kind = StepKind::cruise, .duration = 120}},
                   {status.body, {Situation::flying}}};
  Result<Mission> mission = is_local && itinerary.drive
                                ? Mission{{}, {status.body, {Situation::landed}}}
                                : plan_flight(world, status, itinerary);
  if (mission && itinerary.drive)
    mission->steps.push_back({.kind = StepKind::drive, .at = itinerary.drive});
  return mission;
}

}  // namespace periapse
