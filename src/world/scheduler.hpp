// The passing of time.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// Runs the rails, the fleet and the controllers in the order of time, up to `target`.
///
/// Steps end on arriving at an instant; controllers and then alarms act on leaving it. So where an
/// advance stops can change nothing.
void run_until(World& world, Time target);

/// Between grid points, takes the fleet to the next one, where a command on it takes effect.
void finish_step(WorldState& world);

}  // namespace periapse
