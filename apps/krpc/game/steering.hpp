// kRPC's autopilot. It only chooses a direction, for the session to hold.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

/// The autopilot's aim, in its own frame. If the roll is free, any is given.
Rotation aim_of(const Autopilot& autopilot);
/// The inverse, with that roll.
void aim_at(Autopilot& autopilot, const Rotation& axes);

/// As `Session::steer`, with the autopilots that are engaged.
bool steer_vessels(Game& game, bool is_on_rails);

}  // namespace periapse::krpc
