#include "preflight.hpp"

#include "input.hpp"

namespace periapse::cli {
namespace {

struct FreePort {
  PartId id;
  std::string size;
  Vec3 position;
};

std::vector<FreePort> free_ports(const World& world, VesselId id, const Observer& observer) {
  const Craft* craft = world.vessel(id).craft;
  std::vector<FreePort> ports;
  for (PartIndex i = 0; craft != nullptr && i < craft->parts.size(); ++i) {
    const Part& part = craft->parts[i];
    const auto& port = part.type->figures<DockingPort>();
    if (part.type->has<DockingPort>() && !neighbour_at(*craft, i, port.node))
      ports.push_back({part.id, port.size, world.pose(id, observer) * part.pose * port.position});
  }
  return ports;
}

/// Of the nearest pair of matching ports, takes control from ours, and returns theirs.
PartId line_up(World& world, VesselId own, VesselId other) {
  const Observer observer = world.observer_at(own);
  const std::vector<FreePort> berths = free_ports(world, other, observer);
  std::pair<PartId, PartId> best;
  double least = infinity;
  for (const FreePort& port : free_ports(world, own, observer)) {
    for (const FreePort& berth : berths) {
      const double gap = length(berth.position - port.position);
      if (berth.size != port.size || gap >= least) continue;
      best = {port.id, berth.id};
      least = gap;
    }
  }
  if (own == other || !best.first)
    throw Refusal({"--dock: it takes another vessel, with a free port of the active one's size"});
  must(world.apply(ControlFrom{own, best.first}), "--dock");
  return best.second;
}

}  // namespace

void prepare_flight(Session& session, const ServingFlags& flags) {
  World& world = session.world();
  for (int i = 0; i < flags.stages; ++i) must(world.apply(FireStage{session.active()}), "--stage");
  if (flags.dock) {
    const VesselId other = must(world.find(*flags.dock), "--dock");
    session.set_target(other, line_up(world, session.active(), other));
  } else if (flags.target) {
    std::visit([&](auto id) { session.set_target(id); },
               must(find_target(world, *flags.target), "--target"));
  }
}

}  // namespace periapse::cli
