// The alarm clock.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

/// Moves an alarm with its apsis, its node or its change of sphere.
void follow_event(Game& game, Alarm& alarm);
/// When the first that has not rung will.
Time next_alarm(Game& game);
/// Those that are due stop the warp, or pause the game.
void ring_alarms(Game& game);

}  // namespace periapse::krpc
