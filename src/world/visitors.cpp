#include "world/visitors.hpp"

#include "celestial/spin.hpp"

namespace periapse {

std::vector<Visitor> visitors_of(const WorldState& world, const Body& body, VesselId except) {
  const Rotation to_fixed = to_body_fixed(body, world.time);
  std::vector<Visitor> visitors;
  for (const auto& flight : world.fleet.flights()) {
    const FlightState& state = flight->state();
    if (state.id == except || state.body != body.id) continue;
    visitors.push_back({to_fixed * state.state.position,
                        body.surface_point(state.state.position, world.time), flight->reach(),
                        state.touch});
  }
  for (const auto& [id, assembly] : world.assemblies) {
    const Ground::Site* site = world.ground.find(id);
    if (id != except && site != nullptr && !site->is_frozen() && site->body == body.id)
      visitors.push_back({site->last.position, site->point, assembly.reach(),
                          site->situation == Situation::splashed ? Touch::water : Touch::ground});
  }
  return visitors;
}

}  // namespace periapse
