// Manoeuvre nodes that have an identity, outlive their time, and know what is left of their burn.
#pragma once

#include "game/console.hpp"

namespace periapse::krpc {

class Game;

struct NodeKey {
  VesselId vessel;
  std::uint32_t serial = 0;
};

inline constexpr std::size_t node_limit = 100;  // for each vessel

/// Takes on those that the world has for the vessel.
void adopt_nodes(Game& game, VesselId vessel);
NodeKey add_node(Game& game, VesselId vessel, const Node& node);
/// With none, it is removed.
void replace_node(Game& game, NodeKey key, const std::optional<Node>& node);

/// Throws a `Refusal` if it has been removed.
const PlannedNode& find_node(Game& game, NodeKey key);

// These are in the non-rotating axes.
Vec3 planned_burn(const PlannedNode& planned);
Vec3 remaining_burn(Game& game, NodeKey key);
/// Along what remains, except for the first 1 m/s of overshoot. Some scripts end a burn when what
/// remains along this is negative, and others when it grows.
Vec3 burn_direction(Game& game, NodeKey key);

}  // namespace periapse::krpc
