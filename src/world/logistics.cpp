#include "world/logistics.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "vessel/crew.hpp"
#include "world/checks.hpp"
#include "world/custody.hpp"
#include "world/editing.hpp"
#include "world/restructuring.hpp"

namespace periapse {
namespace {

constexpr double longest_tether = 1e5;  // m

template <class AnyCraft>
Result<decltype(std::declval<AnyCraft&>().parts[0].tanks.data())> find_tank(
    AnyCraft& craft, PartId id, const std::string& resource) {
  const auto index = find_part(craft, id);
  if (!index) return index.error();
  for (auto& tank : craft.parts[*index].tanks) {
    if (equal_ignoring_case(tank.resource, resource)) return &tank;
  }
  return Error{"the part has no tank for " + quote(resource)};
}

Result<Vec3> place_of(const WorldState& world, VesselId id, PartId part) {
  if (auto error = check_has_parts(world, id)) return *error;
  const VesselStatus status = status_of(world, id);
  const auto index = find_part(*status.craft, part);
  if (!index) return index.error();
  return status.state.position + status.attitude * (status.craft->parts[*index].pose.position -
                                                    mass_properties(*status.craft).centre);
}

/// Lets `move` take mass from one part to another. Nothing leaves the vessel, so its centre of mass
/// and its angular momentum stay as they are, and it is the hull that shifts.
template <class Move>
Result<VesselId> move_within(WorldState& world, FlightState vessel, const Move& move) {
  const Vec3 centre = mass_properties(vessel.craft).centre;
  const Vec3 momentum = own_momentum(rigid_of(vessel));
  move(vessel.craft);
  if (vessel.touch != Touch::nothing)
    return rearrange(world, std::move(vessel), centre, {}, std::nullopt);
  RigidCraft after = rigid_of(vessel);
  set_momentum(after, momentum);
  vessel.spin = vessel.attitude.inverse() * after.spin;
  return rearrange(world, std::move(vessel), mass_properties(after.craft).centre, {}, std::nullopt);
}

}  // namespace

Result<VesselId> execute(WorldState& world, const TransferResource& command) {
  auto vessel = check_out(world, command.vessel);
  const auto from =
      vessel ? find_tank(vessel->craft, command.from, command.resource) : vessel.error();
  const auto to = from ? find_tank(vessel->craft, command.to, command.resource) : from;
  if (!to) return to.error();
  if (!(command.amount >= 0)) return Error{"an amount to transfer cannot be negative"};
  if (*from == *to) return Error{"a transfer takes two parts"};
  if ((*from)->flow == Flow::none) return Error{quote(command.resource) + " cannot be moved"};
  const double amount =
      std::min({command.amount, (*from)->amount, std::max(0.0, (*to)->capacity - (*to)->amount)});
  if (amount == 0) return command.vessel;
  return move_within(world, *std::move(vessel), [&](Craft& craft) {
    (*find_tank(craft, command.from, command.resource))->amount -= amount;
    (*find_tank(craft, command.to, command.resource))->amount += amount;
  });
}

Result<VesselId> execute(WorldState& world, const TransferCrew& command) {
  auto vessel = check_out(world, command.vessel);
  const auto to = vessel ? find_part(vessel->craft, command.to) : vessel.error();
  if (!to) return to.error();
  const std::vector<Part>& parts = vessel->craft.parts;
  const auto is_named = [&](const CrewMember& member) {
    return equal_ignoring_case(member.name, command.name);
  };
  const auto holds = [&](const Part& part) { return std::ranges::any_of(part.crew, is_named); };
  const auto from = static_cast<PartIndex>(std::ranges::find_if(parts, holds) - parts.begin());
  if (from == parts.size()) return Error{"nobody aboard is called " + quote(command.name)};
  if (from == *to) return command.vessel;
  if (std::ssize(parts[*to].crew) >= parts[*to].type->crew)
    return Error{"the part has no free seat"};
  return move_within(world, *std::move(vessel), [&](Craft& craft) {
    std::vector<CrewMember> leaving = craft.parts[from].crew;
    std::vector<CrewMember> joined = craft.parts[*to].crew;
    const auto member = std::ranges::find_if(leaving, is_named);
    joined.push_back(*member);
    leaving.erase(member);
    seat_crew(craft.parts[from], std::move(leaving));
    seat_crew(craft.parts[*to], std::move(joined));
  });
}

Result<VesselId> execute(WorldState& world, const AddResource& command) {
  if (auto error = check_has_parts(world, command.vessel)) return *error;
  if (!std::isfinite(command.amount)) return Error{"an amount must be finite"};
  const auto takes = [&](const Tank& tank) {
    return !tank.locked && equal_ignoring_case(tank.resource, command.resource);
  };
  const auto has_tank = [&](const Part& part) { return std::ranges::any_of(part.tanks, takes); };
  if (std::ranges::none_of(craft_of(world, command.vessel)->parts, has_tank))
    return Error{"the vessel has no tank for " + quote(command.resource)};
  const auto room_in = [&](const Tank& tank) {
    if (!takes(tank)) return 0.0;
    return command.amount < 0 ? tank.amount : std::max(0.0, tank.capacity - tank.amount);
  };
  const auto room_of = [&](const Craft& craft) {
    double room = 0;
    for (const Part& part : craft.parts) {
      for (const Tank& tank : part.tanks) room += room_in(tank);
    }
    return room;
  };
  const Flight* flight = world.fleet.find(command.vessel);
  const bool is_moot =
      command.amount == 0 ||
      (flight != nullptr ? room_of(flight->state().craft)
                         : room_of(flight_state_of(world, command.vessel).craft)) == 0;
  if (is_moot) return command.vessel;
  return edit_tanks(world, command.vessel, [&](Craft& craft) {
    const double room = room_of(craft);
    const double share = room > std::abs(command.amount) ? command.amount / room
                                                         : std::copysign(1.0, command.amount);
    for (Part& part : craft.parts) {
      for (Tank& tank : part.tanks) tank.amount += room_in(tank) * share;
    }
  });
}

Result<VesselId> execute(WorldState& world, const LockTank& command) {
  if (auto error = check_has_parts(world, command.vessel)) return *error;
  const auto tank = find_tank(*craft_of(world, command.vessel), command.part, command.resource);
  if (!tank) return tank.error();
  if ((*tank)->locked == command.locked) return command.vessel;
  return edit_tanks(world, command.vessel, [&](Craft& craft) {
    (*find_tank(craft, command.part, command.resource))->locked = command.locked;
  });
}

Result<VesselId> execute(WorldState& world, const Tow& command) {
  const auto here = place_of(world, command.vessel, command.part);
  const auto there = here ? place_of(world, command.other, command.other_part) : here;
  if (!there) return there.error();
  if (command.vessel == command.other ||
      status_of(world, command.vessel).body != status_of(world, command.other).body)
    return Error{"a tether takes two vessels at the same body"};
  const double distance = length(*there - *here);
  const double span = command.length.value_or(distance);
  if (!(span >= distance && span <= longest_tether)) {
    return Error{"the parts are " + format_length(distance) +
                 " apart; a tether must reach, and is at most " + format_length(longest_tether)};
  }
  world.tethers.push_back(
      {{command.vessel, command.other}, {command.part, command.other_part}, span});
  world.watch.note(command.vessel);
  return command.vessel;
}

Result<VesselId> execute(WorldState& world, const CastOff& command) {
  if (auto error = check_has_parts(world, command.vessel)) return *error;
  const auto is_cast_off = [&](const Tether& tether) {
    const std::size_t end = tether.vessels[0] == command.vessel ? 0 : 1;
    return tether.vessels[end] == command.vessel &&
           (!command.part || tether.parts[end] == command.part);
  };
  if (std::ranges::none_of(world.tethers, is_cast_off)) return Error{"no tether is tied there"};
  break_convoy(world, command.vessel);
  std::erase_if(world.tethers, is_cast_off);
  world.watch.note(command.vessel);
  return command.vessel;
}

}  // namespace periapse
