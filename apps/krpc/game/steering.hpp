// Flies kRPC's autopilots: reads each vessel for its control law, and gives the session the input.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

/// Starts its law afresh, on the aim as it is.
void restart(Autopilot& autopilot, Time now);
/// Works out the input of an engaged autopilot, unless it has done so too lately.
void update_autopilot(Game& game, VesselId id);

/// As `Session::steer`, with the autopilots that are engaged.
bool steer_vessels(Game& game, bool is_on_rails);

}  // namespace periapse::krpc
