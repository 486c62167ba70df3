#include "game/nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/game.hpp"
#include "game/orbits.hpp"

namespace periapse::krpc {
namespace {

constexpr Horizon node_horizon{.patches = 8, .revolutions = 100};
constexpr double overshoot_shown = 1;  // m/s

/// The orbit that `orbit` has led to by `time`.
Orbit orbit_by(const System& system, const Orbit& orbit, Time start, Time time) {
  if (time <= start) return orbit;
  Horizon horizon = node_horizon;
  horizon.until = time;
  const Trajectory path = predict(system, orbit, start, horizon);
  return path.patches.empty() ? orbit : path.patches.back().orbit;
}

/// Works out the orbits of each node from `since` on, and gives the vessel that plan.
void plan(Game& game, VesselId vessel, std::vector<PlannedNode> nodes, Time since) {
  std::ranges::stable_sort(nodes, {}, [](const PlannedNode& it) { return it.node.time; });
  Orbit orbit = orbit_of(game, game.readings.vessel(vessel));
  Time start = game.now();
  for (PlannedNode& planned : nodes) {
    const Time time = planned.node.time;
    if (time >= since) {
      planned.before = orbit_by(game.system(), orbit, start, time);
      const State state = planned.before.conic.state_at(time) + State{{}, planned_burn(planned)};
      const auto after = Conic::from_state(game.system()[planned.before.body].mu, state, time);
      if (!after) refuse_argument("that burn leads to no orbit: " + after.error().message);
      planned.after = *after;
    }
    orbit = {planned.before.body, planned.after};
    start = std::max(start, time);
  }
  game.cockpit(vessel).nodes = std::move(nodes);
}

/// The world's own plan is what maps draw and snapshots keep.
void replan(Game& game, VesselId vessel, std::vector<PlannedNode> nodes, Time since) {
  SetNodes command{vessel, {}};
  for (const PlannedNode& planned : nodes) command.nodes.push_back(planned.node);
  game.order(command);
  plan(game, vessel, std::move(nodes), since);
}

}  // namespace

void adopt_nodes(Game& game, VesselId vessel) {
  std::vector<PlannedNode> nodes;
  for (const Node& node : game.world().nodes(vessel))
    nodes.push_back({++game.console.serials_given, node});
  if (!nodes.empty()) plan(game, vessel, std::move(nodes), game.now());
}

NodeKey add_node(Game& game, VesselId vessel, const Node& node) {
  std::vector<PlannedNode> nodes = game.cockpit(vessel).nodes;
  if (nodes.size() >= node_limit)
    refuse_operation(fmt::format("a vessel can have at most {} nodes", node_limit));
  const NodeKey key{vessel, ++game.console.serials_given};
  nodes.push_back({key.serial, node});
  replan(game, vessel, std::move(nodes), node.time);
  return key;
}

void replace_node(Game& game, NodeKey key, const std::optional<Node>& node) {
  const PlannedNode old = find_node(game, key);
  std::vector<PlannedNode> nodes = game.cockpit(key.vessel).nodes;
  std::erase_if(nodes, [&](const PlannedNode& it) { return it.serial == key.serial; });
  if (node) nodes.push_back({key.serial, *node});
  replan(game, key.vessel, std::move(nodes), std::min(old.node.time, node.value_or(old.node).time));
}

const PlannedNode& find_node(Game& game, NodeKey key) {
  const std::vector<PlannedNode>& nodes = game.cockpit(key.vessel).nodes;
  const auto found = std::ranges::find(nodes, key.serial, &PlannedNode::serial);
  if (found == nodes.end()) refuse_operation("the node has been removed");
  return *found;
}

Vec3 planned_burn(const PlannedNode& planned) {
  return planned.node.change(planned.before.conic.state_at(planned.node.time));
}

Vec3 remaining_burn(Game& game, NodeKey key) {
  const PlannedNode& planned = find_node(game, key);
  if (&planned != game.cockpit(key.vessel).nodes.data()) return planned_burn(planned);
  const Time time = planned.node.time;
  Orbit orbit = orbit_of(game, game.readings.vessel(key.vessel));
  if (orbit.body != planned.before.body) orbit = orbit_by(game.system(), orbit, game.now(), time);
  return planned.after.state_at(time).velocity - orbit.conic.state_at(time).velocity -
         game.system().relative_state(orbit.body, planned.before.body, time).velocity;
}

Vec3 burn_direction(Game& game, NodeKey key) {
  const Vec3 planned = normalized(planned_burn(find_node(game, key)));
  const Vec3 remaining = remaining_burn(game, key);
  const double overshoot = -dot(remaining, planned);
  return normalized(overshoot > 0 && overshoot < overshoot_shown ? -remaining : remaining, planned);
}

}  // namespace periapse::krpc
