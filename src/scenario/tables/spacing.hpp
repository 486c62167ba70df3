// Keeps the craft of a scenario out of each other, where two are given one place.
#pragma once

#include <map>

#include "periapse/world.hpp"

namespace periapse {

class Spacing {
 public:
  struct Move {
    VesselId obstacle;    // the first that was in the way
    double distance = 0;  // m
  };

  /// If the craft would lie inside an earlier one, moves it along its orbit, or eastward over the
  /// ground, until it is clear. It must be the next vessel that the world is given.
  std::optional<Move> make_room(AddVessel& command, const World& world);

 private:
  struct Place {
    VesselId id;
    std::shared_ptr<const Craft> craft;
    Vec3 position;  // of its centre of mass
    Rotation attitude;
    double reach = 0;  // m from there
    double taken = 0;  // m ahead of it, by those that it has displaced
  };

  /// Null if none is in the way.
  Place* find_obstacle(BodyId body, const Place& place);

  std::multimap<std::pair<BodyId, double>, Place> places_;  // by their place along one axis
  double greatest_reach_ = 0;
};

}  // namespace periapse
