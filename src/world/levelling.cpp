#include "world/levelling.hpp"

#include <algorithm>

#include "flight/footprint.hpp"

namespace periapse {
namespace {

constexpr double site_radius = 50;   // m; the same for all, so that neighbours keep their heights
constexpr double fitting_gap = 0.3;  // m by which a resting vessel may miss the ground

}  // namespace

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
