#include "world/levelling.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "flight/footprint.hpp"
#include "world/visitors.hpp"

namespace periapse {
namespace {

constexpr double site_radius = 50;   // m; the same for all, so that neighbours keep their heights
constexpr double fitting_gap = 0.3;  // m by which a resting vessel may miss the ground
constexpr double fitting_angle = to_radians(1);
constexpr double steepest_footing = to_radians(50);  // a steeper normal is a stale one

/// In m, under the centre of a vessel that is afloat.
double pool_depth(double reach) { return 3 * reach + 10; }

/// The floor may move under one that floats, so long as it stays well clear.
bool is_moved(const Relief& before, const Relief& after, const Visitor& visitor) {
  constexpr double rounding = 1e-3;  // m
  const double height = after.at(visitor.position).height;
  const double change = height - before.at(visitor.position).height;
  if (visitor.touch != Touch::water) return std::abs(change) >= rounding;
  return change >= rounding && height > visitor.point.altitude - visitor.reach;
}

/// What coasts below the peaks has been searched against other ground.
void search_again(WorldState& world, const Body& body, double highest) {
  for (std::size_t i = 0; i < world.names.size(); ++i) {
    const VesselId id = VesselId::at(i);
    if (world.rails.body_of(id) != body.id || world.ground.find(id) != nullptr ||
        world.fleet.find(id) != nullptr)
      continue;
    const Orbit orbit = world.rails.orbit(id);
    if (orbit.conic.periapsis() < body.radius + highest) world.rails.place(id, orbit, world.time);
    if (world.assemblies.contains(id) && !world.alarms.is_called(id))
      world.alarms.set(id, {world.time});
  }
}

void replace_ground(WorldState& world, const Body& body, const Relief& changed) {
  const Relief before = std::exchange(world.reliefs[body.id.index()], changed);
  search_again(world, body, std::max(before.highest(), changed.highest()));
}

/// A pull reaches far, so any other vessel whose ground it would move gets one of its own.
void pin_others(WorldState& world, const Body& body, Relief& changed, VesselId placed) {
  std::set<std::pair<double, double>> pinned;
  for (const Levelling& levelling : world.levellings) {
    if (levelling.body == body.id && levelling.normal != Vec3{})
      pinned.emplace(levelling.site.latitude, levelling.site.longitude);
  }
  std::vector<Visitor> loose = visitors_of(world, body, placed);
  std::erase_if(loose, [&](const Visitor& visitor) {
    return visitor.touch == Touch::nothing ||
           pinned.contains({visitor.point.latitude, visitor.point.longitude});
  });
  const Relief& before = world.reliefs[body.id.index()];
  const auto pin_if_moved = [&](const Visitor& visitor) {
    if (!is_moved(before, changed, visitor)) return false;
    GroundSample ground = before.at(visitor.position);
    if (visitor.touch == Touch::water)
      ground.height = std::max(ground.height, visitor.point.altitude - pool_depth(visitor.reach));
    const LevelGround site{"", visitor.point.latitude, visitor.point.longitude, ground.height,
                           visitor.reach};
    world.levellings.push_back({body.id, site, ground.normal});
    world.levellings.back().shape(changed);
    return true;
  };
  // Each new pull may move the ground under another.
  while (std::erase_if(loose, pin_if_moved) > 0) continue;
}

/// Body-fixed; none if `resting` gives none that could be.
std::optional<Vec3> wanted_normal(const Resting& resting, const Pose& pose, Vec3 up) {
  const Vec3 normal = pose.rotation * normalized(resting.ground_normal);
  if (resting.splashed || !(dot(normal, up) > elementary::sin_cos(steepest_footing).cos))
    return std::nullopt;
  return normal;
}

/// None if the ground meets it already.
std::optional<Levelling> levelling_for(const WorldState& world, const FlightState& vessel,
                                       const Resting& resting) {
  const Body& body = (*world.system)[vessel.body];
  const Relief& relief = world.reliefs[body.id.index()];
  const Vec3 centre = mass_properties(vessel.craft).centre;
  const double reach = reach_of(vessel.craft, centre);
  const Pose pose = Pose{{}, to_body_fixed(body, world.time)} *
                    Pose{vessel.state.position - vessel.attitude * centre, vessel.attitude};
  const auto [latitude, longitude, altitude] = resting.point;
  const Vec3 up = direction_of(latitude, longitude);
  const auto wanted = relief.is_smooth() ? std::nullopt : wanted_normal(resting, pose, up);

  const Footprint footprint(vessel.craft);
  const double clearance = footprint.clearance(pose, relief, body.radius);
  const bool has_slope =
      !wanted || elementary::angle_between(*wanted, relief.at(up).normal) < fitting_angle;
  if (resting.splashed ? clearance > reach : std::abs(clearance) < fitting_gap && has_slope)
    return std::nullopt;

  const Vec3 normal = wanted.value_or(up);
  const double depth =
      resting.splashed
          ? pool_depth(reach)
          : footprint.extent(centre, pose.rotation.inverse() * -normal) / dot(normal, up);
  const double radius =
      relief.is_smooth() || resting.splashed ? std::max(site_radius, reach) : std::max(reach, 1.0);
  return Levelling{body.id,
                   {"", latitude, longitude, altitude - depth, radius},
                   relief.is_smooth() ? Vec3{} : normal};
}

/// A kerbal on a lander's roof or ladder must not draw the ground up through it.
bool is_perched(const WorldState& world, const Body& body, const LevelGround& site,
                VesselId placed) {
  constexpr double least_perch = 1.5;  // m above the ground
  const Vec3 up = direction_of(site.latitude, site.longitude);
  if (site.altitude < world.reliefs[body.id.index()].at(up).height + least_perch) return false;
  return std::ranges::any_of(visitors_of(world, body, placed), [&](const Visitor& other) {
    const Vec3 feet = up * (body.radius + site.altitude);
    return other.touch == Touch::ground && length(other.position - feet) < other.reach;
  });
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
  std::vector<Levelling> kept = world.levellings;
  std::erase_if(kept, is_here);
  const Relief restored = relief_with(*world.system, body_id, kept);
  if (std::ranges::any_of(visitors_of(world, body, leaving), [&](const Visitor& visitor) {
        return is_moved(world.reliefs[body_id.index()], restored, visitor);
      }))
    return;
  world.levellings = std::move(kept);
  replace_ground(world, body, restored);
}

void level_ground_under(WorldState& world, const FlightState& vessel, const Resting& resting) {
  const auto levelling = levelling_for(world, vessel, resting);
  const Body& body = (*world.system)[vessel.body];
  if (!levelling || is_perched(world, body, levelling->site, vessel.id)) return;
  Relief changed = world.reliefs[body.id.index()];
  levelling->shape(changed);
  world.levellings.push_back(*levelling);
  if (!changed.is_smooth()) pin_others(world, body, changed, vessel.id);
  replace_ground(world, body, changed);
}

Relief relief_with(const System& system, BodyId body, std::span<const Levelling> levellings) {
  std::vector<LevelGround> sites;
  for (const Levelling& levelling : levellings) {
    if (levelling.body == body && levelling.normal == Vec3{}) sites.push_back(levelling.site);
  }
  Relief relief = system.reliefs()[body.index()];
  relief.add(sites);
  for (const Levelling& levelling : levellings) {
    if (levelling.body == body && levelling.normal != Vec3{}) levelling.shape(relief);
  }
  return relief;
}

}  // namespace periapse
