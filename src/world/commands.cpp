// Each command is checked in full before it changes anything.
#include <fmt/core.h>

#include <algorithm>

#include "world/world_state.hpp"

namespace periapse {
namespace {

/// A placement that is known to be possible.
using Destination = std::variant<Conic, Resting>;

constexpr double speed_limit = 299'792'458;  // m/s
constexpr double distance_limit = 1e20;      // m

Result<Destination> resolve(const Body& body, Time /*now*/, const Resting& resting) {
  const auto [latitude, longitude, altitude] = resting.point;
  if (!(std::abs(latitude) <= pi / 2) || !std::isfinite(longitude)) {
    return Error{fmt::format("there is no place at latitude {:g}, longitude {:g}",
                             to_degrees(latitude), to_degrees(longitude))};
  }
  if (!(std::abs(altitude) < std::max(body.radius, 1e4)) || altitude <= -body.radius) {
    return Error{fmt::format("nothing can rest at an altitude of {:g} m", altitude)};
  }
  return Destination(resting);
}

Result<Destination> resolve(const Body& body, Time now, const Conic& conic) {
  if (!(std::abs(conic.mu() / body.mu - 1) < 1e-9)) {
    return Error{fmt::format("the orbit was made for another mu than that of {}", body.name)};
  }
  const State state = conic.state_at(now);
  if (!(length(state.position) < distance_limit)) {
    return Error{fmt::format("it is more than {:g} m away", distance_limit)};
  }
  if (!(length(state.velocity) < speed_limit)) return Error{"it is faster than light"};
  return Destination(conic);
}

Result<Destination> resolve(const Body& body, Time now, const State& state) {
  const auto conic = Conic::from_state(body.mu, state, now);
  return conic ? resolve(body, now, *conic) : conic.error();
}

Result<Destination> resolve(const WorldState& world, BodyId body, const Placement& placement) {
  if (!world.system->contains(body)) return Error{"there is no such body"};
  return std::visit(
      [&](const auto& where) { return resolve((*world.system)[body], world.time, where); },
      placement);
}

void move_vessel(WorldState& world, VesselId id, BodyId body, const Destination& destination) {
  if (const auto* conic = std::get_if<Conic>(&destination)) {
    world.ground.lift(id);
    world.rails.place(id, {body, *conic}, world.time);
  } else {
    world.rails.take_off(id);
    world.ground.rest(id, (*world.system)[body], std::get<Resting>(destination));
  }
}

std::optional<Error> check_alive(const WorldState& world, VesselId id) {
  if (id.index() >= world.names.size()) return Error{"there is no such vessel"};
  const Ground::Site* site = world.ground.find(id);
  if (site != nullptr && site->situation == Situation::destroyed) {
    return Error{"the vessel is destroyed"};
  }
  return std::nullopt;
}

Result<VesselId> execute(WorldState& world, const AddVessel& command) {
  if (world.names.size() >= World::vessel_limit) {
    return Error{fmt::format("a world holds at most {} vessels", World::vessel_limit)};
  }
  if (command.name.size() > World::name_limit) {
    return Error{fmt::format("a name has at most {} bytes", World::name_limit)};
  }
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();
  const VesselId id = VesselId::at(world.names.size());
  world.names.push_back(command.name);
  world.rails.add_slot();
  world.ground.add_slot();
  move_vessel(world, id, command.body, *destination);
  return id;
}

Result<VesselId> execute(WorldState& world, const PlaceVessel& command) {
  if (auto error = check_alive(world, command.vessel)) return *error;
  const auto destination = resolve(world, command.body, command.placement);
  if (!destination) return destination.error();
  move_vessel(world, command.vessel, command.body, *destination);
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
