#include "game/sites.hpp"

#include <algorithm>

#include "game/frames.hpp"
#include "game/game.hpp"
#include "periapse/text.hpp"

namespace periapse::krpc {
namespace {

constexpr auto known_sites = std::to_array<LaunchSite>(
    {{"LaunchPad", "pad", false, "KSC"},
     {"Runway", "runway", true},
     {"Woomerang_Launch_Site", "woomerang", false, "Woomerang Launch Site"},
     {"Desert_Launch_Site", "desert", false, "Dessert Launch Site"},
     {"Desert_Airfield", "desert", true},
     {"Island_Airfield", "island", true, "Island Airfield"}});

const LevelGround* ground_of(const System& system, const LaunchSite& site) {
  if (!system.home()) return nullptr;
  const auto among = [&](const std::vector<LevelGround>& level) {
    const auto found = std::ranges::find(level, site.ground, &LevelGround::name);
    return found == level.end() ? nullptr : &*found;
  };
  const Terrain& terrain = system[system.home()].terrain;
  const LevelGround* ground = among(terrain.level);
  return ground == nullptr && terrain.landscape ? among(terrain.landscape->level) : ground;
}

}  // namespace

std::vector<LaunchSite> launch_sites(const System& system) {
  std::vector<LaunchSite> sites(known_sites.begin(), known_sites.end());
  std::erase_if(sites, [&](const LaunchSite& site) { return ground_of(system, site) == nullptr; });
  return sites;
}

void move_to_site(const World& world, std::string_view name, double stance, AddVessel& arrival) {
  if (name.empty()) return;
  const auto site = std::ranges::find(known_sites, name, &LaunchSite::name);
  if (site == known_sites.end())
    refuse_argument("there is no launch site named " + printable(name));
  const LevelGround* ground = ground_of(world.system(), *site);
  if (ground == nullptr) return;
  const Body& home = world.system()[arrival.body];
  SurfacePoint& point = std::get<Resting>(arrival.placement).point;
  const auto axes = [&] { return surface_axes(home.surface_state(point, world.time()).position); };
  const Rotation upright = axes().inverse() * arrival.attitude;
  point = {ground->latitude, ground->longitude, ground->altitude + stance};
  arrival.attitude = axes() * upright;
}

void mark_sites(Game& game) {
  for (const LaunchSite& site : launch_sites(game.system())) {
    if (site.waypoint.empty()) continue;
    const LevelGround& ground = *ground_of(game.system(), site);
    game.state.waypoints[game.next_serial()] = {
        std::string(site.waypoint),
        game.system().home(),
        {ground.latitude, ground.longitude, ground.altitude},
        site.is_for_aircraft ? "runway" : "launchsite"};
  }
}

}  // namespace periapse::krpc
