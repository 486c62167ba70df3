// SAS and the autopilot. Both only choose a direction, for the engine's attitude control to hold.
#pragma once

#include "game/console.hpp"

namespace periapse::krpc {

class Game;

/// Changes the navball's mode as the vessel crosses the height where the game does.
void follow_height(Cockpit& cockpit, const Body& body, double altitude);

/// The autopilot's aim, in its own frame. If the roll is free, any is given.
Rotation aim_of(const Autopilot& autopilot);
/// The inverse, with that roll.
void aim_at(Autopilot& autopilot, const Rotation& axes);

/// Where SAS is to point the nose; none in a mode that has no direction now.
std::optional<Vec3> sas_direction(Game& game, VesselId id);

/// Gives each vessel its hold for the coming tick, and returns whether any may need another in the
/// next. On rails, as in the game, none is turned to a new direction.
bool steer_vessels(Game& game, bool is_on_rails);

}  // namespace periapse::krpc
