// The world keeps each vessel's plan. The session gives its nodes an identity and a burn to finish.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/session.hpp"

namespace periapse {
namespace {

constexpr Time time_of(const PlannedNode& planned) { return planned.node.time; }

bool is_same_node(const Node& a, const Node& b) {
  return a.time == b.time && a.prograde == b.prograde && a.normal == b.normal &&
         a.radial == b.radial;
}

/// The orbit that `orbit` has led to by `time`.
Orbit orbit_by(const System& system, const Orbit& orbit, Time start, Time time) {
  if (time <= start) return orbit;
  const Trajectory path =
      predict(system, orbit, start, {.until = time, .patches = 8, .revolutions = 100});
  return path.patches.empty() ? orbit : path.patches.back().orbit;
}

/// Works out the orbits of each node from `since` on.
Result<Done> work_out(const World& world, VesselId id, std::span<PlannedNode> nodes, Time since) {
  std::ranges::stable_sort(nodes, {}, time_of);
  auto orbit = orbit_of(world, world.vessel(id));
  if (!orbit) return orbit.error();
  Time start = world.time();
  for (PlannedNode& planned : nodes) {
    const Time time = planned.node.time;
    if (time >= since) {
      planned.before = orbit_by(world.system(), *orbit, start, time);
      const State state = planned.before.conic.state_at(time) + State{{}, planned.burn()};
      const auto after = Conic::from_state(world.system()[planned.before.body].mu, state, time);
      if (!after) return Error{"that burn leads to no orbit: " + after.error().message};
      planned.after = *after;
    }
    *orbit = {planned.before.body, planned.after};
    start = std::max(start, time);
  }
  return Done{};
}

}  // namespace

std::span<const PlannedNode> Session::nodes(VesselId id) {
  std::vector<PlannedNode>& known = dashboard(id).nodes;
  const std::span<const Node> plan = world().nodes(id);
  const auto coming =
      std::span(std::ranges::lower_bound(known, world().time(), {}, time_of), known.end());
  if (std::ranges::equal(coming, plan, is_same_node, &PlannedNode::node)) return known;
  // Another has changed the plan. A node that has kept its time keeps its serial.
  std::vector<PlannedNode> adopted;
  for (const Node& node : plan) {
    const auto same = std::ranges::find(coming, node.time, time_of);
    const bool is_new = same == coming.end() || std::ranges::count(adopted, node.time, time_of) > 0;
    adopted.push_back({is_new ? ++scenario.console.nodes_made : same->serial, node});
  }
  if (!work_out(world(), id, adopted, world().time())) adopted.clear();
  known = std::move(adopted);
  return known;
}

Result<Done> Session::replan(VesselId id, std::vector<PlannedNode> nodes, Time since) {
  if (auto done = work_out(world(), id, nodes, since); !done) return done;
  SetNodes command{id, {}};
  for (const PlannedNode& planned : nodes) command.nodes.push_back(planned.node);
  if (const auto done = world().apply(command); !done) return done.error();
  dashboard(id).nodes = std::move(nodes);
  return Done{};
}

Result<std::uint32_t> Session::add_node(VesselId id, const Node& node) {
  if (nodes(id).size() >= node_limit)
    return Error{fmt::format("a vessel can have at most {} nodes", node_limit)};
  std::vector<PlannedNode> all = dashboard(id).nodes;
  const std::uint32_t serial = ++scenario.console.nodes_made;
  all.push_back({serial, node});
  if (const auto done = replan(id, std::move(all), node.time); !done) return done.error();
  return serial;
}

Result<Done> Session::replace_node(VesselId id, std::uint32_t serial,
                                   const std::optional<Node>& node) {
  const std::span<const PlannedNode> known = nodes(id);
  std::vector<PlannedNode> all(known.begin(), known.end());
  const auto old = std::ranges::find(all, serial, &PlannedNode::serial);
  if (old == all.end()) return Error{"the node has been removed"};
  const Time since = std::min(old->node.time, node.value_or(old->node).time);
  all.erase(old);
  if (node) all.push_back({serial, *node});
  return replan(id, std::move(all), since);
}

Vec3 Session::remaining_burn(VesselId id, const PlannedNode& planned) {
  auto orbit = orbit_of(world(), world().vessel(id));
  const std::vector<PlannedNode>& known = dashboard(id).nodes;
  if (!orbit || known.empty() || planned.serial != known.front().serial) return planned.burn();
  const System& system = world().system();
  const Time time = planned.node.time;
  if (orbit->body != planned.before.body) *orbit = orbit_by(system, *orbit, world().time(), time);
  return planned.after.state_at(time).velocity - orbit->conic.state_at(time).velocity -
         system.relative_state(orbit->body, planned.before.body, time).velocity;
}

}  // namespace periapse
