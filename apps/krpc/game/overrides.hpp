// Actuators that a client works by itself, until it gives them back or leaves.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

/// `kind` is that of a module, and must outlive the game. Null if there is none.
ActuatorOverride* find_override(Game& game, PartId part, std::string_view kind);
/// Carries out `settings`, and keeps what is needed to undo them. It does nothing a second time.
void begin_override(Game& game, ClientId client, const Part& part, std::string_view kind,
                    const std::vector<SetField>& settings);
void end_override(Game& game, PartId part, std::string_view kind);
void end_overrides(Game& game, ClientId client);

/// Of its first module of that kind, which it must have.
double field_value(const Part& part, std::string_view kind, std::string_view field);

}  // namespace periapse::krpc
