#include "world/levelling.hpp"

#include <algorithm>

#include "flight/footprint.hpp"

namespace periapse {
namespace {

constexpr double site_radius = 50;   // m; the same for all, so that neighbours keep their heights
constexpr double fitting_gap = 0.3;  // m by which a resting vessel may miss the ground

/// Whether the ground under every other vessel that rests or flies at the body is as high in both.
bool spares_others(const WorldState& world, BodyId body, const Relief& changed, VesselId leaving) {
  constexpr double rounding = 1e-3;  // m
  const Rotation to_fixed = to_body_fixed((*world.system)[body], world.time);
  const auto is_spared = [&](VesselId id, BodyId at, Vec3 fixed) {
    return id == leaving || at != body ||
           std::abs(changed.at(fixed).height - world.reliefs[body.index()].at(fixed).height) <
               rounding;
  };
  const auto spares_flight = [&](const auto& flight) {
    const FlightState& state = flight->state();
    return is_spared(state.id, state.body, to_fixed * state.state.position);
  };
  const auto spares_parked = [&](const auto& parked) {
    const Ground::Site* site = world.ground.find(parked.first);
    return site == nullptr || site->is_frozen() ||
           is_spared(parked.first, site->body, site->last.position);
  };
  return std::ranges::all_of(world.fleet.flights(), spares_flight) &&
         std::ranges::all_of(world.assemblies, spares_parked);
}

}  // namespace

void restore_ground(WorldState& world, BodyId body_id, Vec3 position, VesselId leaving) {
  const Body& body = (*world.system)[body_id];
  const Vec3 up = to_body_fixed(body, world.time) * normalized(position);
  const auto is_here = [&](const Levelling& levelling) {
    const LevelGround& site = levelling.site;
    return levelling.body == body_id &&
           length(direction_of(site.latitude, site.longitude) - up) * body.radius < site.radius;
  };
  if (std::ranges::none_of(world.levellings, is_here)) return;
  std::vector<LevelGround> kept;
  for (const Levelling& levelling : world.levellings) {
    if (levelling.body == body_id && !is_here(levelling)) kept.push_back(levelling.site);
  }
  Relief restored(body);
  restored.add(kept);
  if (!spares_others(world, body_id, restored, leaving)) return;
  std::erase_if(world.levellings, is_here);
  world.reliefs[body_id.index()] = restored;
}

void level_ground_under(WorldState& world, const FlightState& vessel, const Resting& resting) {
  const Body& body = (*world.system)[vessel.body];
  Relief& relief = world.reliefs[body.id.index()];
  const Vec3 centre = mass_properties(vessel.craft).centre;
  const double reach = reach_of(vessel.craft, centre);
  const Pose pose = Pose{{}, to_body_fixed(body, world.time)} *
                    Pose{vessel.state.position - vessel.attitude * centre, vessel.attitude};
  const Footprint footprint(vessel.craft);
  const double clearance = footprint.clearance(pose, relief, body.radius);
  if (resting.splashed ? clearance > reach : std::abs(clearance) < fitting_gap) return;
  const double depth = resting.splashed
                           ? 3 * reach + 10
                           : footprint.extent(centre, vessel.attitude.inverse() *
                                                          -normalized(vessel.state.position));
  const auto [latitude, longitude, altitude] = resting.point;
  const double highest = relief.highest();
  const LevelGround site{"", latitude, longitude, altitude - depth, std::max(site_radius, reach)};
  world.levellings.push_back({body.id, site});
  relief.add(site);
  if (relief.highest() == highest) return;
  // The floor has risen for all that coast.
  for (const auto& [id, assembly] : world.assemblies) {
    if (!world.alarms.is_called(id) && world.ground.find(id) == nullptr)
      world.alarms.set(id, {world.time});
  }
}

}  // namespace periapse
