#include "game/nodes.hpp"

#include <algorithm>

#include "game/game.hpp"

namespace periapse::krpc {

PlannedNode find_node(Game& game, NodeKey key) {
  game.readings.vessel(key.vessel);
  const std::span<const PlannedNode> nodes = game.session.nodes(key.vessel);
  const auto found = std::ranges::find(nodes, key.serial, &PlannedNode::serial);
  if (found == nodes.end()) refuse_destroyed("the node has been removed");
  return *found;
}

Vec3 burn_direction(Game& game, NodeKey key) {
  constexpr double overshoot_shown = 1;  // m/s
  const PlannedNode node = find_node(game, key);
  const Vec3 planned = normalized(node.burn());
  const Vec3 remaining = game.session.remaining_burn(key.vessel, node);
  const double overshoot = -dot(remaining, planned);
  return normalized(overshoot > 0 && overshoot < overshoot_shown ? -remaining : remaining, planned);
}

}  // namespace periapse::krpc
