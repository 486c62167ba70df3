// Each command is checked in full before it changes anything.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/overloaded.hpp"
#include "flight/floor.hpp"
#include "vessel/crew.hpp"
#include "world/checks.hpp"
#include "world/custody.hpp"
#include "world/docking.hpp"
#include "world/levelling.hpp"
#include "world/logistics.hpp"
#include "world/operating.hpp"
#include "world/part_commands.hpp"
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
  return check_turning(command.attitude, command.spin);
}

void place(WorldState& world, FlightState vessel, const Destination& destination) {
  const auto* resting = std::get_if<Resting>(&destination);
  vessel.helm.has_flown = resting == nullptr;
  vessel.touch = resting == nullptr ? Touch::nothing : Touch::ground;
  if (resting != nullptr) {
    vessel.state = (*world.system)[vessel.body].surface_state(resting->point, world.time);
    restore_ground(world, vessel.body, vessel.state.position, vessel.id);
    level_ground_under(world, vessel, *resting);
  }
  park(world, std::move(vessel), destination);
}

bool is_there_already(const WorldState& world, const VesselStatus& vessel,
                      const PlaceVessel& command) {
  const auto rests_there = [&](const Resting& resting) {
    const auto [latitude, longitude, altitude] = resting.point;
    return world.ground.find(vessel.id) != nullptr && latitude == vessel.surface.latitude &&
           longitude == vessel.surface.longitude && altitude == vessel.surface.altitude &&
           resting.splashed == (vessel.situation == Situation::splashed);
  };
  const auto is_on = [&](const Conic& conic) {
    return vessel.conic && conic.state_at(world.time) == vessel.conic->state_at(world.time);
  };
  return vessel.body == command.body &&
         std::visit(Overloaded{[&](const State& state) { return state == vessel.state; }, is_on,
                               rests_there},
                    command.placement);
}

/// A flight that would only be called back from the rails goes on, with what its controls have
/// learned. Returns false for any other. Its own state is at the next grid point.
bool move_in_flight(WorldState& world, VesselId id, const Body& body, const State& now) {
  const Flight* flight = world.fleet.find(id);
  if (flight == nullptr || flight->state().body != body.id ||
      flight->state().touch != Touch::nothing ||
      (!Flight(*flight).is_busy() &&
       can_coast(body, world.reliefs[body.id.index()], flight->reach(), now, world.time)))
    return false;
  // Not lent, since settling its tanks would move the centre that has been placed.
  FlightState vessel = flight->state();
  const double lead = clock_of(world, vessel.id) - world.time;
  vessel.acceleration += gravity_at(body, now.position) - gravity_at(body, vessel.state.position);
  const Vec3 gained = vessel.acceleration * lead;
  vessel.state = now + State{(now.velocity + gained / 2) * lead, gained};
  launch(world, std::move(vessel));
  return true;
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
  name_crew(vessel.craft);
  place(world, std::move(vessel), *destination);
  return id;
}

Result<VesselId> execute(WorldState& world, const PlaceVessel& command) {
  if (auto error = check_alive(world, command.vessel)) return *error;
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();
  const VesselId id = command.vessel;
  const VesselStatus before = status_of(world, id);
  if (is_there_already(world, before, command)) return id;
  const auto* path = std::get_if<Conic>(&*destination);
  if (path != nullptr &&
      move_in_flight(world, id, (*world.system)[command.body], path->state_at(world.time)))
    return id;
  auto vessel = check_out(world, id);
  if (!vessel) {
    move_vessel(world, id, command.body, *destination, world.time);
    return id;
  }
  if (!before.conic) restore_ground(world, before.body, before.state.position, id);
  vessel->body = command.body;
  place(world, *std::move(vessel), *destination);
  return id;
}

Result<VesselId> execute(WorldState& world, const OrientVessel& command) {
  auto vessel = check_out(world, command.vessel);
  if (!vessel) return vessel.error();
  if (auto error = check_turning(command.attitude, command.spin)) return *error;
  vessel->helm.held = vessel->attitude = command.attitude.normalized();
  vessel->spin = vessel->attitude.inverse() * command.spin;
  vessel->disturbance = {};
  check_in(world, *std::move(vessel));
  if (world.ground.find(command.vessel) != nullptr) call_to_flight(world, command.vessel);
  return command.vessel;
}

Result<VesselId> execute(WorldState& world, const SetCheats& command) {
  const Cheats before = std::exchange(world.cheats, command.cheats);
  if (before.infinite_electricity == command.cheats.infinite_electricity) return VesselId{};
  // What is on rails or at rest has its charge planned ahead, and needs a new plan.
  std::vector<VesselId> idle;
  idle.reserve(world.assemblies.size());
  for (const auto& [id, assembly] : world.assemblies) idle.push_back(id);
  for (const VesselId id : idle) {
    if (auto vessel = check_out(world, id)) check_in(world, *std::move(vessel));
  }
  return VesselId{};
}

Result<VesselId> execute(WorldState& world, const RemoveVessel& command) {
  const VesselId id = command.vessel;
  if (auto error = check_alive(world, id)) return *error;
  if (auto vessel = check_out(world, id)) {
    break_convoy(world, id);
    if (vessel->touch != Touch::nothing)
      restore_ground(world, vessel->body, vessel->state.position, id);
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
  relabel(world, command.vessel, [&](Craft& craft) { craft.name = command.name; });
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
