// Turns a rough node into one that works in the patched prediction.
#pragma once

#include <functional>
#include <optional>

#include "planning/outset.hpp"

namespace periapse {

/// Adjusts `node` until the first patch about `target` after it has this periapsis, going round the
/// way that the target turns. None if that fails, or if anything gets in the way.
std::optional<Node> aim_at_periapsis(const Outset& outset, const Node& node, BodyId target,
                                     double radius, Time deadline);

/// The velocity relative to the parent that is wanted on leaving, given the place and time of that.
using ExitGoal = std::function<std::optional<Vec3>(Vec3 position, Time time)>;

/// The cheapest node, within a revolution after `from`, that leaves the present sphere of influence
/// as `goal` wants.
std::optional<Node> aim_at_exit(const Outset& outset, Time from, const ExitGoal& goal);

}  // namespace periapse
