#include "world/placement.hpp"

#include <fmt/format.h>

namespace periapse {
namespace {

constexpr double distance_limit = 1e20;  // m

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

/// Where there is no ground, it starts at that place and falls.
Result<Destination> resolve(const Body& body, Time now, const Resting& resting) {
  const auto [latitude, longitude, altitude] = resting.point;
  if (!(std::abs(latitude) <= pi / 2) || !std::isfinite(longitude)) {
    return Error{fmt::format("there is no place at latitude {:g}, longitude {:g}",
                             to_degrees(latitude), to_degrees(longitude))};
  }
  if (!(std::abs(altitude) < std::max(body.radius, 1e4)) || altitude <= -body.radius) {
    return Error{fmt::format("nothing can rest at an altitude of {:g} m", altitude)};
  }
  if (!body.terrain.is_solid) return resolve(body, now, body.surface_state(resting.point, now));
  return Destination(resting);
}

}  // namespace

Result<Destination> resolve(const WorldState& world, BodyId body, const Placement& placement) {
  if (!world.system->contains(body)) return Error{"there is no such body"};
  return std::visit(
      [&](const auto& where) { return resolve((*world.system)[body], world.time, where); },
      placement);
}

void move_vessel(WorldState& world, VesselId id, BodyId body, const Destination& destination,
                 Time time) {
  if (const auto* conic = std::get_if<Conic>(&destination)) {
    world.ground.lift(id);
    world.rails.place(id, {body, *conic}, time);
  } else {
    world.rails.take_off(id);
    world.ground.rest(id, (*world.system)[body], std::get<Resting>(destination));
  }
}

VesselId create_vessel(WorldState& world, std::string_view name) {
  world.names.push_back(name);
  world.rails.add_slot();
  world.ground.add_slot();
  return VesselId::at(world.names.size() - 1);
}

}  // namespace periapse
