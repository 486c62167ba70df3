#include "planning/finite_burn.hpp"

#include <algorithm>

#include "periapse/rotation.hpp"
#include "planning/aiming.hpp"

namespace periapse::routing {

/// As equal kicks, with exact coasts between them, which is of second order.
std::optional<Burnout> burn_out(double mu, const Conic& before, const Node& node,
                                const BurnTimer& timer) {
  const int kicks = timer ? 32 : 1;
  const double delta_v = node.delta_v();
  const auto time_of = [&](double share) {
    return timer ? node.time + (timer(share * delta_v) - timer(delta_v / 2)) : node.time;
  };
  State state = before.state_at(time_of(0));
  Vec3 kick = node.change(state) / kicks;
  Conic conic = before;
  for (int i = 0; i < kicks; ++i) {
    const Time time = time_of((i + 0.5) / kicks);
    const Vec3 heading = normalized(state.velocity);
    state = conic.state_at(time);
    if (timer) kick = Rotation::between(heading, normalized(state.velocity)) * kick;
    state.velocity += kick;
    const auto next = Conic::from_state(mu, state, time);
    if (!next) return std::nullopt;
    conic = *next;
  }
  return Burnout{conic, time_of(1)};
}

Node with_gravity_loss(double mu, const Conic& before, Node node, const BurnTimer& timer) {
  const auto energy_after = [&](const Burnout& end) {
    return -mu / (2 * end.conic.semi_major_axis());
  };
  const auto ideal = burn_out(mu, before, node, {});
  for (int round = 0; ideal && round < 6; ++round) {
    const auto end = burn_out(mu, before, node, timer);
    if (!end || std::abs(node.prograde) < node.delta_v() / 2) break;
    const double loss = (energy_after(*ideal) - energy_after(*end)) /
                        length(end->conic.state_at(end->time).velocity);
    node = node_of(node.time, components_of(node) * std::clamp(1 + loss / node.prograde, 0.7, 1.5));
  }
  return node;
}

}  // namespace periapse::routing
