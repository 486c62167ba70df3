// From where to go, to the steps that get there.
#include <fmt/format.h>

#include <algorithm>

#include "pilot/altitudes.hpp"
#include "pilot/berth.hpp"
#include "pilot/staging.hpp"
#include "pilot/target.hpp"
#include "pilot/thrusters.hpp"

namespace periapse {
namespace {

bool is_aeroplane(const World& world, const VesselStatus& vessel) {
  const auto breathes = [](const Part& part) {
    return part.type->has<Engine>() &&
           part.type->figures<Engine>().kind == EngineKind::air_breathing;
  };
  return !vessel.conic &&
         (std::ranges::any_of(vessel.craft->parts, breathes) || has_propeller(*vessel.craft)) &&
         dot(world.instruments(vessel.id).roof, normalized(vessel.state.position)) > 0.7;
}

bool stays_up(const VesselStatus& vessel) {
  return vessel.situation == Situation::orbiting || vessel.situation == Situation::escaping;
}

/// The next body on the way: a moon, a sibling or the parent.
BodyId next_stop(const System& system, BodyId from, BodyId to) {
  for (BodyId above = to; above; above = system[above].parent) {
    const BodyId parent = system[above].parent;
    if (parent == from) return above;
    if (parent && parent == system[from].parent && above != from) return above;
  }
  return system[from].parent;
}

/// It parks at each body on the way, and at the last unless it goes straight into its air.
void add_journey(Mission& mission, const World& world, BodyId from, BodyId to, bool lands) {
  const System& system = world.system();
  while (from != to) {
    from = next_stop(system, from, to);
    const bool enters_air = from == to && lands && system[to].atmosphere.depth > 0;
    mission.steps.push_back(
        {StepKind::transfer, from,
         enters_air ? entry_altitude(system[to]) : parking_altitude(world, from)});
    if (!enters_air) mission.steps.push_back({StepKind::circularise});
  }
  if (lands) mission.steps.push_back({StepKind::land});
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

}  // namespace

Result<Mission> plan_mission(const World& world, VesselId vessel, const Itinerary& itinerary) {
  if (!world.contains(vessel)) return Error{"there is no such vessel"};
  const VesselStatus status = world.vessel(vessel);
  if (auto error = check(world, status, itinerary)) return *error;
  if (itinerary.dock) return plan_docking(world, status, itinerary);
  const BodyId start = status.body;
  const BodyId destination = itinerary.to ? itinerary.to : start;
  const bool stays = destination == start;
  Mission mission;
  mission.goal = {.body = itinerary.returns ? start : destination,
                  .situations = {Situation::orbiting}};
  const bool asks_for_orbit = itinerary.orbit || itinerary.inclination;
  if (stays && !asks_for_orbit && !itinerary.land && is_aeroplane(world, status)) {
    mission.steps.push_back({.kind = StepKind::cruise, .duration = 120});
    mission.goal.situations = {Situation::flying};
    return mission;
  }

  const double altitude = itinerary.orbit.value_or(parking_altitude(world, start));
  const bool only_lands = stays && itinerary.land && (status.conic || !asks_for_orbit);
  if (itinerary.orbit || !(stays ? only_lands : stays_up(status)))
    mission.steps.push_back({StepKind::ascend, {}, altitude, itinerary.inclination});
  add_journey(mission, world, start, destination, itinerary.land);
  if (itinerary.returns && !stays) {
    if (itinerary.land) mission.steps.push_back({StepKind::ascend});
    add_journey(mission, world, destination, start, true);
  } else if (itinerary.returns && !itinerary.land) {
    mission.steps.push_back({StepKind::land});
  }
  if (itinerary.land || itinerary.returns)
    mission.goal.situations = {Situation::landed, Situation::splashed};
  return mission;
}

}  // namespace periapse
