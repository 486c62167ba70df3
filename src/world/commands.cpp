// Each command is checked in full before it changes anything.
#include <fmt/format.h>

#include <algorithm>

#include "world/checks.hpp"
#include "world/custody.hpp"
#include "world/docking.hpp"
#include "world/levelling.hpp"
#include "world/logistics.hpp"
#include "world/operating.hpp"
#include "world/restructuring.hpp"

namespace periapse {
namespace {

std::optional<Error> check_name(std::string_view name) {
  if (name.size() <= World::name_limit) return std::nullopt;
  return Error{fmt::format("a name has at most {} bytes", World::name_limit)};
}

std::optional<Error> check_parts(const AddVessel& command) {
  if (!command.craft) return std::nullopt;
  if (const auto fault = find_fault(*command.craft))
    return Error{fmt::format("part {}: {}", fault->part, fault->cause)};
  if (length(command.spin) <= 1e4 && is_finite(command.attitude * Vec3{1, 1, 1}))
    return std::nullopt;
  return Error{"the attitude must be finite, and the spin at most 10,000 rad/s"};
}

void place(WorldState& world, FlightState vessel, const Destination& destination) {
  const auto* resting = std::get_if<Resting>(&destination);
  vessel.helm.has_flown = resting == nullptr;
  if (resting != nullptr) {
    vessel.state = (*world.system)[vessel.body].surface_state(resting->point, world.time);
    level_ground_under(world, vessel, *resting);
  }
  park(world, std::move(vessel), destination);
}

Result<VesselId> execute(WorldState& world, const AddVessel& command) {
  if (auto error = check_room(world, 1)) return *error;
  if (auto error = check_name(command.name)) return *error;
  if (auto error = check_parts(command)) return *error;
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();

  const VesselId id = create_vessel(world, command.name);
  world.pending_changes.push_back({id, ChangeKind::added});
  if (!command.craft) {
    move_vessel(world, id, command.body, *destination, world.time);
    return id;
  }
  const Rotation attitude = command.attitude.normalized();
  FlightState vessel{
      id, command.body, *command.craft, {}, {}, attitude, attitude.inverse() * command.spin};
  vessel.craft.name = command.name;
  for (Part& part : vessel.craft.parts) part.id = PartId::at(world.parts_made++);
  for (DockedVessel& docked : vessel.craft.docked) docked.id = {};
  place(world, std::move(vessel), *destination);
  return id;
}

Result<VesselId> execute(WorldState& world, const PlaceVessel& command) {
  if (auto error = check_alive(world, command.vessel)) return *error;
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();
  if (auto vessel = borrow(world, command.vessel)) {
    vessel->body = command.body;
    place(world, *std::move(vessel), *destination);
  } else {
    move_vessel(world, command.vessel, command.body, *destination, world.time);
  }
  return command.vessel;
}

Result<VesselId> execute(WorldState& world, const RemoveVessel& command) {
  const VesselId id = command.vessel;
  if (auto error = check_alive(world, id)) return *error;
  if (auto vessel = borrow(world, id)) {
    break_convoy(world, id);
    wreck(world, *std::move(vessel), clock_of(world, id), EventKind::removed);
    return id;
  }
  const VesselStatus last = status_of(world, id);
  world.report({world.time, EventKind::removed, id, last.body});
  world.pending_changes.push_back({id, ChangeKind::removed});
  world.rails.take_off(id);
  world.ground.freeze(id, (*world.system)[last.body], last.state, world.time, Situation::destroyed);
  return id;
}

Result<VesselId> execute(WorldState& world, const RenameVessel& command) {
  if (auto error = check_alive(world, command.vessel)) return *error;
  if (auto error = check_name(command.name)) return *error;
  if (auto vessel = borrow(world, command.vessel)) {
    vessel->craft.name = command.name;
    vessel->burned.clear();
    hand_back(world, *std::move(vessel));
  }
  world.names.rename(command.vessel, command.name);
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
  auto result = std::visit([&](const auto& kind) { return execute(world, kind); }, command);
  if (result && world.is_recording) world.log.push_back({world.time, command});
  return result;
}

}  // namespace periapse
