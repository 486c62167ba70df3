// The forces that clients put on parts.
#pragma once

namespace periapse::krpc {

class Game;

/// Gives each vessel the sum of its parts' forces, as their frames lie now; on rails, as in the
/// game, none. Returns whether any acts.
bool push_parts(Game& game, bool is_on_rails);

/// Takes away the loads that a saved game still holds from its clients' forces.
void stop_pushing(Game& game);

}  // namespace periapse::krpc
