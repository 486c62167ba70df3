// Transfers between tanks, which take time as the game's do.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

/// Returns whether any is still running.
bool run_transfers(Game& game);

/// Moves what has come due since it last did.
void pump(Game& game, TankTransfer& transfer);

}  // namespace periapse::krpc
