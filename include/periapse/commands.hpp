// Every change to a world, other than the passing of time, is one of these plain values.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "periapse/craft.hpp"
#include "periapse/trajectory.hpp"

namespace periapse {

/// At rest, turning with the body.
struct Resting {
  SurfacePoint point;
  bool splashed = false;
};

/// A state at the world's present time, an orbit, or a place on the ground.
using Placement = std::variant<State, Conic, Resting>;

/// The placement is that of the centre of mass. The world gives the parts their ids.
struct AddVessel {
  std::string name;
  BodyId body;
  Placement placement;
  std::shared_ptr<const Craft> craft = {};  // none for a bare object
  Rotation attitude = {};  // from the craft's frame to the body's non-rotating axes
  Vec3 spin = {};          // rad/s, in those axes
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

/// Fires the next stage. What it cuts loose becomes new vessels.
struct FireStage {
  VesselId vessel;
};

/// Fires one decoupler or clamp, or undocks one port.
struct Decouple {
  VesselId vessel;
  PartId part;
};

/// Joins two vessels as they lie, by matching ports within a metre of each other. The other one is
/// `docked` until it comes free, and then has its id again.
struct Dock {
  VesselId vessel;
  PartId port;
  VesselId other;
  PartId other_port;
};

using Command = std::variant<AddVessel, PlaceVessel, SetNodes, FireStage, Decouple, Dock>;

}  // namespace periapse
