// The session's manoeuvre nodes, by the keys that clients hold.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

struct NodeKey {
  VesselId vessel;
  std::uint32_t serial = 0;
};

/// Throws a `Refusal` if it has been removed.
PlannedNode find_node(Game& game, NodeKey key);

/// In the non-rotating axes: along what remains, except for the first 1 m/s of overshoot. Some
/// scripts end a burn when what remains along this is negative, and others when it grows.
Vec3 burn_direction(Game& game, NodeKey key);

}  // namespace periapse::krpc
