// Every change to a world, other than the passing of time, is one of these plain values.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "periapse/trajectory.hpp"

namespace periapse {

/// At rest, turning with the body.
struct Resting {
  SurfacePoint point;
  bool splashed = false;
};

/// A state at the world's present time, an orbit, or a place on the ground.
using Placement = std::variant<State, Conic, Resting>;

struct AddVessel {
  std::string name;
  BodyId body;
  Placement placement;
};

/// Moves a vessel at once. A wreck cannot be moved.
struct PlaceVessel {
  VesselId vessel;
  BodyId body;
  Placement placement;
};

/// Replaces a vessel's plan. Nodes are only predicted: it takes a pilot to fly them.
struct SetNodes {
  VesselId vessel;
  std::vector<Node> nodes;  // in any order
};

using Command = std::variant<AddVessel, PlaceVessel, SetNodes>;

}  // namespace periapse
