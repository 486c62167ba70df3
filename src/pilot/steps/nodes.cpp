// Burns each of the vessel's manoeuvre nodes.
#include "pilot/burn.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

Progress burn_nodes(Cockpit& cockpit, const MissionStep& /*step*/, NoMemory& /*memory*/) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
  const std::span<const Node> nodes = cockpit.world.nodes(cockpit.vessel.id);
  if (nodes.empty()) return Progress::done("has no more nodes");
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  cockpit.commands.emplace_back(SetNodes{cockpit.vessel.id, {nodes.begin() + 1, nodes.end()}});
  Progress progress = begin_burn(cockpit, std::vector{nodes[0]}, "its next node");
  if (cockpit.memory.burn) cockpit.memory.burn->tolerance = 1 + nodes[0].delta_v() / 50;
  return progress;
}

}  // namespace

StepType nodes_step() { return make_step({"nodes"}, burn_nodes); }

}  // namespace periapse
