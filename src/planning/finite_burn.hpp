// A burn that takes time, as the planner foresees it and the pilot flies it.
//
// The steering is tangential: the thrust starts along the node's axes, and turns as gravity turns
// the path. For an escape that is within 1% of the best: Lawden, "Optimal escape from a circular
// orbit", Astronautica Acta 4 (1958).
#pragma once

#include <functional>
#include <optional>

#include "periapse/trajectory.hpp"

namespace periapse::routing {

/// The s that a vessel takes to gain a delta-v. An empty one stands for instant burns.
using BurnTimer = std::function<double(double)>;

struct Burnout {
  Conic conic;
  Time time;
};

/// Half of the delta-v comes before the node's time. None if it leads beyond a conic's limits.
std::optional<Burnout> burn_out(double mu, const Conic& before, const Node& node,
                                const BurnTimer& timer);

/// `node`, lengthened by what it would lose to gravity, so that it gains the energy of its impulse.
Node with_gravity_loss(double mu, const Conic& before, Node node, const BurnTimer& timer);

}  // namespace periapse::routing
