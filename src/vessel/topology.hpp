// The one operation that changes which parts belong together.
#pragma once

#include <span>

#include "periapse/craft.hpp"

namespace periapse {

/// A craft in motion, in some frame that does not rotate.
struct RigidCraft {
  VesselId id;  // null for a new vessel
  Craft craft;
  State state;        // of its centre of mass
  Rotation attitude;  // from the craft's frame
  Vec3 spin;          // rad/s
};

/// Its angular momentum about its centre of mass, with that of what its servos move.
Vec3 own_momentum(const RigidCraft& body);

/// Gives it the spin that makes that so.
void set_momentum(RigidCraft& body, Vec3 momentum);

/// A part of one of the crafts given to `regroup`.
struct PartAddress {
  std::size_t craft = 0;
  PartIndex part = 0;
};

/// In N s: what a docking port pushes with as it lets go.
inline constexpr double undocking_impulse = 100;

/// Parts the child from its parent, with equal and opposite pushes at the joint.
struct Cut {
  PartAddress child;
  double impulse = 0;  // N s
};

/// Fixes `guest` to `host` as they lie. The guest's craft becomes a named subtree of the host's.
struct Weld {
  PartAddress host;
  PartAddress guest;
};

/// Makes the welds, then the cuts, and returns the rigid bodies that are left. Mass, momentum and
/// angular momentum are conserved, and parts keep their ids and their order.
///
/// The piece with a host's controlling part keeps its id, and comes before that host's other
/// pieces. A piece that holds a docked vessel takes back that vessel's name, id and staging.
std::vector<RigidCraft> regroup(std::vector<RigidCraft> crafts, std::span<const Weld> welds,
                                std::span<const Cut> cuts);

/// The cuts that firing these parts of craft 0 makes.
std::vector<Cut> cuts_by(const Craft& craft, const std::vector<bool>& fired);

}  // namespace periapse
