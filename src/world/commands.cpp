// Each command is checked in full before it changes anything.
#include <fmt/core.h>

#include <algorithm>

#include "world/placement.hpp"
#include "world/restructuring.hpp"

namespace periapse {
namespace {

std::optional<Error> check_parts(const AddVessel& command) {
  if (!command.craft) return std::nullopt;
  if (const auto fault = find_fault(*command.craft))
    return Error{fmt::format("part {}: {}", fault->part, fault->cause)};
  if (is_finite(command.spin) && is_finite(command.attitude * Vec3{1, 1, 1})) return std::nullopt;
  return Error{"the attitude and the spin must be finite"};
}

Result<VesselId> execute(WorldState& world, const AddVessel& command) {
  if (auto error = check_room(world, 1)) return *error;
  if (command.name.size() > World::name_limit)
    return Error{fmt::format("a name has at most {} bytes", World::name_limit)};
  if (auto error = check_parts(command)) return *error;
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();

  const VesselId id = create_vessel(world, command.name);
  move_vessel(world, id, command.body, *destination);
  world.pending_changes.push_back({id, ChangeKind::added});
  if (!command.craft) return id;
  auto craft = std::make_shared<Craft>(*command.craft);
  craft->name = command.name;
  for (Part& part : craft->parts) part.id = PartId::at(world.parts_made++);
  for (DockedVessel& docked : craft->docked) docked.id = {};
  set_assembly(world, id, std::move(craft), command.attitude.normalized(), command.spin);
  return id;
}

Result<VesselId> execute(WorldState& world, const PlaceVessel& command) {
  if (auto error = check_alive(world, command.vessel)) return *error;
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();
  const VesselStatus before = status_of(world, command.vessel);
  move_vessel(world, command.vessel, command.body, *destination);
  if (before.craft != nullptr) {
    set_assembly(world, command.vessel, world.assemblies.at(command.vessel).craft, before.attitude,
                 before.spin);
  }
  return command.vessel;
}

Result<VesselId> execute(WorldState& world, const SetNodes& command) {
  if (auto error = check_alive(world, command.vessel)) return *error;
  for (const Node& node : command.nodes) {
    if (!(std::abs(node.time.seconds()) <= Time::limit && node.delta_v() < speed_limit)) {
      return Error{"a node needs a time within 1e13 s, and a delta-v below the speed of light"};
    }
  }
  std::ranges::stable_sort(world.plans[command.vessel] = command.nodes, {}, &Node::time);
  return command.vessel;
}

}  // namespace

Result<VesselId> apply_command(WorldState& world, const Command& command) {
  return std::visit([&](const auto& kind) { return execute(world, kind); }, command);
}

}  // namespace periapse
