// What can be read of a vessel, whoever has it in their care.
#include <algorithm>

#include "periapse/glance.hpp"
#include "world/custody.hpp"

namespace periapse {
namespace {

Situation situation_on(const Body& body, const Conic& conic, const State& state) {
  const double floor = body.top_of_air();
  if (body.atmosphere.depth > 0 && length(state.position) < floor) return Situation::flying;
  const bool leaves = !conic.is_closed() || conic.apoapsis() > body.soi_radius;
  const bool falling = dot(state.position, state.velocity) < 0;
  if (conic.periapsis() < floor && (falling || !leaves)) return Situation::sub_orbital;
  return leaves ? Situation::escaping : Situation::orbiting;
}

/// Between grid points this is derived for output, and never fed back.
State present_state(const WorldState& world, const FlightState& flight) {
  const double elapsed = world.time - world.grid.time_of(world.fleet.tick);
  const Vec3 gained = flight.acceleration * elapsed;
  return flight.state + State{(flight.state.velocity + gained / 2) * elapsed, gained};
}

VesselStatus status_in_flight(const WorldState& world, const FlightState& flight) {
  const Body& body = (*world.system)[flight.body];
  const State state = present_state(world, flight);
  const double elapsed = world.time - world.grid.time_of(world.fleet.tick);
  VesselStatus status{
      .id = flight.id,
      .name = world.names[flight.id],
      .body = body.id,
      .situation = flight.touch == Touch::water ? Situation::splashed : Situation::landed,
      .state = state,
      .surface = body.surface_point(state.position, world.time),
      .conic = std::nullopt,
      .craft = &flight.craft,
      .attitude =
          elapsed == 0 ? flight.attitude : flight.attitude * Rotation::about(flight.spin * elapsed),
      .spin = flight.attitude * flight.spin};
  if (flight.touch != Touch::nothing) return status;
  const auto conic = Conic::from_state(body.mu, state, world.time);
  status.situation = conic ? situation_on(body, *conic, state) : Situation::flying;
  if (conic) status.conic = *conic;
  return status;
}

VesselStatus status_of_centre(const WorldState& world, VesselId id) {
  const std::string_view name = world.names[id];
  if (const Ground::Site* site = world.ground.find(id)) {
    const State state = site->state(Spin((*world.system)[site->body], world.time));
    return {id, name, site->body, site->situation, state, site->point, std::nullopt};
  }
  const Orbit orbit = world.rails.orbit(id);
  const Body& body = (*world.system)[orbit.body];
  const State state = orbit.conic.state_at(world.time);
  return {.id = id,
          .name = name,
          .body = body.id,
          .situation = situation_on(body, orbit.conic, state),
          .state = state,
          .surface = body.surface_point(state.position, world.time),
          .conic = orbit.conic};
}

/// From its leader's centre.
State place_of(const Ride& ride, const Turning& leader) {
  const Vec3 arm = leader.attitude * ride.seat.position;
  return {arm, cross(leader.spin, arm)};
}

void take_seat(const WorldState& world, const Ride& ride, VesselStatus& status) {
  const Body& body = (*world.system)[status.body];
  const Turning leader =
      world.assemblies.at(ride.leader).turning_at(body, status.state, world.time);
  status.state = status.state + place_of(ride, leader);
  status.surface = body.surface_point(status.state.position, world.time);
  status.attitude = leader.attitude * ride.seat.rotation;
  status.spin = leader.spin;
}

Pose pose_of(const VesselStatus& vessel) {
  return {vessel.state.position - vessel.attitude * mass_properties(*vessel.craft).centre,
          vessel.attitude};
}

}  // namespace

VesselStatus status_of(const WorldState& world, VesselId id) {
  if (const Flight* flight = world.fleet.find(id)) return status_in_flight(world, flight->state());
  VesselStatus status = status_of_centre(world, id);
  if (const auto found = world.assemblies.find(id); found != world.assemblies.end()) {
    const Turning turning =
        found->second.turning_at((*world.system)[status.body], status.state, world.time);
    status.craft = found->second.record().craft.get();
    status.attitude = turning.attitude;
    status.spin = turning.spin;
    if (const auto ride = world.rides.find(id); ride != world.rides.end())
      take_seat(world, ride->second, status);
  }
  return status;
}

const Craft* craft_of(const WorldState& world, VesselId id) {
  if (const Flight* flight = world.fleet.find(id)) return &flight->state().craft;
  const auto found = world.assemblies.find(id);
  return found == world.assemblies.end() ? nullptr : found->second.record().craft.get();
}

Glance glance_at(const World& world, VesselId id) {
  const WorldState& state = WorldAccess::state(world);
  const Flight* flight = state.fleet.find(id);
  if (flight != nullptr && state.time == state.grid.time_of(state.fleet.tick)) [[likely]] {
    const FlightState& own = flight->state();
    return {.id = id,
            .body = own.body,
            .state = own.state,
            .attitude = own.attitude,
            .spin = own.attitude * own.spin,
            .craft = &own.craft,
            .centre = flight->mass_properties().centre,
            .delta_v_spent = own.helm.delta_v_spent,
            .is_stepping = true,
            .is_touching = own.touch != Touch::nothing};
  }
  if (const VesselId carrier = world.carrier(id); carrier != id) return glance_at(world, carrier);
  const VesselStatus status = status_of(state, id);
  Glance glance{id, status.body, status.state, status.attitude, status.spin, status.craft};
  glance.is_destroyed = status.situation == Situation::destroyed;
  glance.is_touching =
      status.situation == Situation::landed || status.situation == Situation::splashed;
  if (flight != nullptr) {
    glance.centre = flight->mass_properties().centre;
    glance.delta_v_spent = flight->state().helm.delta_v_spent;
    glance.is_stepping = true;
  } else if (const auto found = state.assemblies.find(id); found != state.assemblies.end()) {
    glance.centre = found->second.centre();
    glance.delta_v_spent = found->second.record().helm.delta_v_spent;
  }
  return glance;
}

VesselStatus World::vessel(VesselId id) const { return status_of(*state_, id); }

const Part* VesselStatus::find_part(PartId part) const {
  if (craft == nullptr) return nullptr;
  const auto found = std::ranges::find(craft->parts, part, &Part::id);
  return found == craft->parts.end() ? nullptr : &*found;
}

VesselId World::carrier(VesselId id) const {
  const Ground::Site* site = contains(id) ? state_->ground.find(id) : nullptr;
  if (site == nullptr || site->situation != Situation::docked) return id;
  const auto holds = [id](const Craft& craft) {
    return std::ranges::count(craft.docked, id, &DockedVessel::id) > 0;
  };
  for (const auto& flight : state_->fleet.flights()) {
    if (holds(flight->state().craft)) return flight->state().id;
  }
  for (const auto& [other, assembly] : state_->assemblies) {
    if (holds(*assembly.record().craft)) return other;
  }
  return id;
}

std::shared_ptr<const Craft> World::present_craft(VesselId id) const {
  if (const Flight* flight = state_->fleet.find(id))
    return std::make_shared<const Craft>(flight->state().craft);
  if (!state_->assemblies.contains(id)) return nullptr;
  return std::make_shared<const Craft>(flight_state_of(*state_, id).craft);
}

void World::states(std::span<State> states) const {
  Executor* const executor = state_->executor.get();
  state_->rails.conics().states_at(time(), states, executor);
  state_->ground.write_states(system(), time(), states, executor);
  for (const auto& [id, ride] : state_->rides) {
    if (id.index() < states.size()) states[id.index()] = vessel(id).state;
  }
  for (const auto& flight : state_->fleet.flights()) {
    const std::size_t index = flight->state().id.index();
    if (index < states.size()) states[index] = present_state(*state_, flight->state());
  }
}

Controls controls_of(const WorldState& world, VesselId id) {
  if (const Flight* flight = world.fleet.find(id)) return flight->state().helm.controls;
  const auto found = world.assemblies.find(id);
  return found == world.assemblies.end() ? Controls{} : found->second.record().helm.controls;
}

Controls World::controls(VesselId id) const { return controls_of(*state_, id); }

Instruments World::instruments(VesselId id) const {
  const Surroundings around = state_->surroundings();
  if (const Flight* flight = state_->fleet.find(id))
    return flight->instruments(around, clock_of(*state_, id));
  if (!state_->assemblies.contains(id)) return {};
  Flight flight(flight_state_of(*state_, id));
  flight.look_around(around, around.grid.next(time()));
  Instruments instruments = flight.instruments(around, time());
  instruments.is_stepping = false;
  return instruments;
}

std::vector<bool> World::shielded_parts(VesselId id) const {
  const VesselStatus guest = vessel(id);
  if (guest.craft == nullptr) return {};
  std::vector<bool> covered = Shielding(*guest.craft).shielded();
  const Pose pose = pose_of(guest);
  const double reach = reach_of(*guest.craft, mass_properties(*guest.craft).centre);
  const auto consider = [&](VesselId other, double other_reach) {
    const VesselStatus host = vessel(other);
    if (other == id || host.body != guest.body || host.situation == Situation::destroyed ||
        length(host.state.position - guest.state.position) > reach + other_reach) {
      return;
    }
    cover_guest(*host.craft, Shielding(*host.craft), pose_of(host), *guest.craft, pose, covered);
  };
  for (const auto& [other, assembly] : state_->assemblies) consider(other, assembly.reach());
  for (const auto& flight : state_->fleet.flights()) consider(flight->state().id, flight->reach());
  return covered;
}

}  // namespace periapse
