// What vessels with parts do to each other, round one step of the fleet.
#pragma once

#include "world/collisions.hpp"

namespace periapse {

/// As time leaves a grid point: wakes the neighbours of whatever may be touched, docks, senses and
/// collides. Returns the groups that fly together.
std::vector<Group> meet(WorldState& world);

/// After the step: a group leaves flight only as a whole, and only if it will not have to come
/// straight back. Those that have settled on each other go on rails as one. What is to stay in
/// flight has its outcome changed to say so.
void hold_together(WorldState& world, const Group& group);

}  // namespace periapse
