// A way over the ground, round slopes, water and vessels. It lies on a map whose origin is its
// goal.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/task.hpp"
#include "periapse/terrain.hpp"
#include "pilot/local_map.hpp"

namespace periapse::rover {

struct Obstacle {
  Vec3 point;
  double radius = 0;  // m that the rover's centre keeps from it
};

struct Country {
  LocalMap map;
  std::shared_ptr<const GroundModel> ground;
  bool has_sea = false;
  double steepest_grade = 0;
  std::vector<Obstacle> obstacles;
  double arrival_radius = 0;  // m
};

/// Points of the map, in order.
using Track = std::vector<Vec3>;

struct Route {
  /// From the finest, which is the one to drive. Each is five times as coarse as the one before,
  /// and leads that much further.
  std::vector<Track> tracks;
  std::string obstruction;  // why it leads no nearer; empty if it does
  double gap = 0;           // m from its goal at which it ends, where only the last few are barred
};

/// Renews the finest track from `start`, and any of the others that has grown short.
Task<Route> extend_route(Country country, Route route, Vec3 start);

/// Drops the points that lie behind `point`.
void trim_track(Track& track, Vec3 point);
/// The point that lies `distance` along a track, from abreast of `from`; or its end.
Vec3 point_along(const Track& track, Vec3 from, double distance);
/// In m, from abreast of `from` to its end.
double length_left(const Track& track, Vec3 from);

void persist(auto& field, Route& it) {
  field("tracks", it.tracks);
  field("obstruction", it.obstruction);
  field.added("gap", it.gap);
}

}  // namespace periapse::rover
