#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// Flying vessels that are joined by a chain of near pairs.
struct Group {
  std::vector<VesselId> members;  // in order
  std::vector<VesselPair> pairs;
};

/// In the order of their first pairs.
std::vector<Group> groups_of(std::span<const VesselPair> near);

/// Finds what the members do to each other in the coming step, by touch, tether and exhaust, and
/// hands that to their flights. Groups are worked in parallel.
void collide(WorldState& world, std::span<const Group> groups);

}  // namespace periapse
