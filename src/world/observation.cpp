#include "periapse/observation.hpp"

#include "celestial/sunlight.hpp"
#include "encounter/sweep.hpp"
#include "flight/footprint.hpp"
#include "world/custody.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

constexpr double ground_contact_gap = 0.02;  // m

bool can_touch(const VesselStatus& vessel) { return vessel.craft != nullptr && !vessel.is_gone(); }

void add_ground_contacts(const World& world, const VesselStatus& vessel,
                         std::vector<ContactPoint>& contacts) {
  const Body& body = world.system()[vessel.body];
  const Relief& relief = WorldAccess::state(world).reliefs[body.id.index()];
  const Pose to_ground =
      Pose{{}, to_body_fixed(body, world.time())} * world.pose(vessel.id, {body.id});
  const Footprint footprint(*vessel.craft);
  for (const Footprint::Patch& patch : footprint.patches) {
    for (const Knob& knob : footprint.knobs_of(patch)) {
      const Vec3 centre = to_ground * knob.centre;
      const GroundSample ground = relief.at(centre);
      const double height =
          (length(centre) - body.radius - ground.height) * dot(ground.normal, normalized(centre));
      if (height - knob.radius > ground_contact_gap) continue;
      const Vec3 normal = to_ground.rotation.inverse() * ground.normal;
      contacts.push_back(
          {vessel.craft->parts[patch.part].id, knob.centre - normal * height, normal});
    }
  }
}

/// As it is at this instant, held still, from the observer.
Mover still_mover(const World& world, VesselId id, const Observer& observer) {
  Mover mover = mover_of(WorldAccess::state(world), id);
  const Pose pose = world.pose(id, observer);
  mover.state = {pose * mover.centre, {}};
  mover.attitude = pose.rotation;
  mover.spin = {};
  return mover;
}

void add_vessel_contacts(const World& world, VesselId id, VesselId other,
                         std::vector<ContactPoint>& contacts) {
  const Observer observer = world.observer_at(id);
  Mover ours = still_mover(world, id, observer);
  Mover theirs = still_mover(world, other, observer);
  if (length(theirs.state.position - ours.state.position) > ours.reach + theirs.reach) return;
  const Exterior our_outside(*ours.craft);
  const Exterior their_outside(*theirs.craft);
  ours.exterior = &our_outside;
  theirs.exterior = &their_outside;
  std::vector<Hit> hits;
  sweep(ours, theirs, world.step(), hits);
  const Pose back = ours.pose_at(0).inverse();
  for (const Hit& hit : hits) {
    for (const Vec3 point : std::span(hit.points).first(hit.point_count)) {
      contacts.push_back(
          {ours.craft->parts[hit.parts[0]].id, back * point, back.rotation * hit.normal, other});
    }
  }
}

}  // namespace

double stance_of(const Craft& craft, Vec3 down) {
  return Footprint(craft).extent(mass_properties(craft).centre, down);
}

ActuatorReadings read_actuators(const World& world, VesselId id) {
  const WorldState& state = WorldAccess::state(world);
  if (const Flight* flight = state.fleet.find(id))
    return flight->read_actuators(world.system()[flight->state().body]);
  if (!state.assemblies.contains(id)) return {};
  Flight flight(flight_state_of(state, id));
  flight.look_around(state.surroundings(), state.grid.next(state.time));
  return flight.read_actuators(world.system()[flight.state().body]);
}

std::vector<PanelReading> read_panels(const World& world, VesselId id) {
  const VesselStatus vessel = world.vessel(id);
  const std::vector<bool> shielded = world.shielded_parts(id);
  const double light =
      sunlight_at(world.system(), world.system()[vessel.body], vessel.state.position, world.time())
          .share();
  std::vector<PanelReading> panels;
  for (PartIndex i = 0; i < shielded.size(); ++i) {
    const Part& part = vessel.craft->parts[i];
    const auto& panel = part.type->figures<Generator>();
    if (!part.type->has<Generator>() || !panel.is_solar) continue;
    const double exposure = light > 0 && !shielded[i] ? panel_exposure(part) : 0;
    panels.push_back({i, exposure, panel.charge_output * exposure * light});
  }
  return panels;
}

std::vector<HeatReading> read_heat(const World& world, VesselId id) {
  if (!can_touch(world.vessel(id))) return {};
  const WorldState& state = WorldAccess::state(world);
  Flight flight(flight_state_of(state, id));
  flight.look_around(state.surroundings(), state.grid.next(state.time));
  return flight.read_heat(world.system()[flight.state().body]);
}

std::vector<BuoyancyReading> read_buoyancy(const World& world, VesselId id) {
  const VesselStatus vessel = world.vessel(id);
  if (!can_touch(vessel)) return {};
  const Body& body = world.system()[vessel.body];
  const bool is_over_sea =
      body.terrain.has_ocean && world.ground_height(body.id, vessel.surface) < 0;
  const Pose pose = world.pose(id, {body.id});
  std::vector<BuoyancyReading> readings;
  for (const Float& piece : floats_of(*vessel.craft)) {
    const double altitude = length(pose * piece.centre) - body.radius;
    readings.push_back({piece.centre, piece.volume, piece.size,
                        body.terrain.has_ocean ? -altitude : 0,
                        is_over_sea ? std::max(0.0, piece.under(altitude)) : 0});
  }
  return readings;
}

std::vector<ContactPoint> contact_points(const World& world, VesselId id) {
  const WorldState& state = WorldAccess::state(world);
  const VesselStatus vessel = world.vessel(id);
  if (!can_touch(vessel)) return {};
  std::vector<ContactPoint> contacts;
  add_ground_contacts(world, vessel, contacts);
  const auto consider = [&](VesselId other) {
    const VesselStatus status = world.vessel(other);
    if (other != id && can_touch(status) && status.body == vessel.body)
      add_vessel_contacts(world, id, other, contacts);
  };
  for (const auto& [other, assembly] : state.assemblies) consider(other);
  for (const auto& flight : state.fleet.flights()) consider(flight->state().id);
  return contacts;
}

}  // namespace periapse
