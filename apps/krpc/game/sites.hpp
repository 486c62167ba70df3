// The home world's launch sites, by the game's names for them.
#pragma once

#include "periapse/world.hpp"

namespace periapse::krpc {

class Game;

struct LaunchSite {
  std::string_view name;
  std::string_view ground;  // the name of its `LevelGround`
  bool is_for_aircraft = false;
  std::string_view waypoint = {};  // if the game marks it
};

/// Those that this system has.
std::vector<LaunchSite> launch_sites(const System& system);

/// Moves a vessel that is to be put to rest at home to the site of that name, with its centre
/// `stance` m above the ground. An empty name, or one of the game's that this system lacks, leaves
/// it where it is.
void move_to_site(const World& world, std::string_view name, double stance, AddVessel& arrival);

/// Adds the waypoints that the game starts with.
void mark_sites(Game& game);

}  // namespace periapse::krpc
