// What a game asks of the space round its camera.
#include <algorithm>

#include "periapse/observation.hpp"
#include "vessel/rays.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

/// The big numbers cancel first, where they are exact.
Vec3 seen_from(const WorldState& world, const Observer& observer, BodyId body, Vec3 position) {
  if (body == observer.body) return position - observer.position;
  return (world.system->relative_state(body, observer.body, world.time).position + position) -
         observer.position;
}

struct Extent {
  Vec3 centre;
  double reach = 0;
};

Extent extent_of(const WorldState& world, VesselId id) {
  if (const Flight* flight = world.fleet.find(id))
    return {flight->mass_properties().centre, flight->reach()};
  const auto found = world.assemblies.find(id);
  return found == world.assemblies.end() ? Extent{}
                                         : Extent{found->second.centre(), found->second.reach()};
}

bool is_present(const WorldState& world, VesselId id) {
  const Ground::Site* site = world.ground.find(id);
  return site == nullptr || !site->is_frozen();
}

BodyId body_of(const WorldState& world, VesselId id) {
  if (const Ground::Site* site = world.ground.find(id)) return site->body;
  const Flight* flight = world.fleet.find(id);
  return flight != nullptr ? flight->state().body : world.rails.body_of(id);
}

}  // namespace

Observer World::observer_at(VesselId id) const {
  const VesselStatus status = vessel(id);
  return {status.body, status.state.position};
}

Pose World::pose(VesselId id, const Observer& observer) const {
  const VesselStatus status = vessel(id);
  return {seen_from(*state_, observer, status.body, status.state.position) -
              status.attitude * extent_of(*state_, id).centre,
          status.attitude};
}

void locate_vessels(const World& world, const Observer& observer, double radius,
                    std::vector<Neighbour>& found) {
  const WorldState& state = WorldAccess::state(world);
  const System& system = world.system();
  std::vector<State> all(world.vessel_count());
  world.states(all);
  std::vector<Vec3> centres(system.bodies().size());
  for (const Body& body : system.bodies())
    centres[body.id.index()] = system.relative_state(body.id, observer.body, state.time).position;
  found.clear();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const VesselId id = VesselId::at(i);
    const Vec3 position =
        (centres[body_of(state, id).index()] + all[i].position) - observer.position;
    if (length(position) <= radius && is_present(state, id)) found.push_back({id, position});
  }
}

std::vector<Neighbour> World::neighbours(const Observer& observer, double radius) const {
  std::vector<Neighbour> found;
  locate_vessels(*this, observer, radius, found);
  std::ranges::stable_sort(found, {},
                           [](const Neighbour& neighbour) { return length(neighbour.position); });
  return found;
}

std::optional<RayContact> World::cast_ray(const Observer& observer, const Ray& ray, double range,
                                          VesselId ignored) const {
  const Vec3 direction = normalized(ray.direction);
  RayContact nearest{{}, {}, std::min(range, 1e30), {}};
  const auto consider = [&](VesselId id) {
    if (id == ignored || !is_present(*state_, id)) return;
    const Pose place = pose(id, observer);
    const auto [centre, reach] = extent_of(*state_, id);
    if (nearest_pass(ray.origin - place * centre, direction, nearest.distance) > reach) return;
    const Rotation back = place.rotation.inverse();
    const Craft& craft = *craft_of(*state_, id);
    if (const auto hit = periapse::cast_ray(
            craft, {back * (ray.origin - place.position), back * direction}, nearest.distance))
      nearest = {id, craft.parts[hit->part].id, hit->distance, {}};
  };
  for (const auto& [id, assembly] : state_->assemblies) consider(id);
  for (const auto& flight : state_->fleet.flights()) consider(flight->state().id);
  nearest.point = ray.origin + direction * nearest.distance;
  return nearest.vessel ? std::optional(nearest) : std::nullopt;
}

}  // namespace periapse
