#include "world/capture.hpp"

#include "vessel/part_queries.hpp"
#include "vessel/rays.hpp"
#include "world/docking.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

constexpr double least_alignment = 0.985;  // the cosine of 10 degrees
constexpr double fastest_capture = 1;      // m/s
constexpr double fastest_parting = 0.01;   // m/s

bool can_capture(const Mover& a, const PortFace& ours, const Mover& b, const PortFace& theirs) {
  const Part& first = a.craft->parts[ours.part];
  const Part& second = b.craft->parts[theirs.part];
  const auto& port = first.type->figures<DockingPort>();
  const auto& other = second.type->figures<DockingPort>();
  if (!first.type->has<DockingPort>() || !second.type->has<DockingPort>() || is_parting(first) ||
      is_parting(second) || port.size != other.size)
    return false;
  const Vec3 here = a.pose_at(0) * ours.position;
  const Vec3 there = b.pose_at(0) * theirs.position;
  const Vec3 axis = a.attitude * ours.direction;
  const Vec3 velocity = b.velocity_at(there) - a.velocity_at(here);
  return length(there - here) <=
             capture_distance + std::min(port.capture_range, other.capture_range) &&
         -dot(axis, b.attitude * theirs.direction) >= least_alignment &&
         length(velocity) <= fastest_capture && dot(velocity, axis) < fastest_parting;
}

/// The part of `b` that a claw of `a` is closing on, within its range and its limits.
std::optional<PartIndex> prey_of(const Mover& a, const PortFace& claw, const Mover& b) {
  constexpr double least_squareness = 0.733;  // the cosine of its angle of approach
  constexpr double slowest_grab = 0.02;       // m/s
  const Part& part = a.craft->parts[claw.part];
  const Vec3 tip = a.pose_at(0) * claw.position;
  const Vec3 axis = a.attitude * claw.direction;
  const Vec3 velocity = a.velocity_at(tip) - b.velocity_at(tip);
  const double speed = length(velocity);
  if (speed > fastest_capture || speed < slowest_grab ||
      dot(velocity, axis) < least_squareness * speed)
    return std::nullopt;
  // The ray starts behind the tip, which may have sunk in.
  const Pose into = b.pose_at(0).inverse();
  const double range = port_of(part).capture_range;
  const auto hit =
      cast_ray(*b.craft, {into * (tip - axis * capture_distance), into.rotation * axis},
               capture_distance + range);
  return hit ? std::optional(hit->part) : std::nullopt;
}

bool try_grab(WorldState& world, VesselPair pair) {
  if (world.watch.exterior_of(world, pair.first).claws.empty()) return false;
  const auto [a, b] = movers_of(world, world.watch, pair);
  for (const PortFace& claw : a.exterior->claws) {
    if (const auto prey = prey_of(a, claw, b))
      return static_cast<bool>(dock(
          world, {pair.first, a.craft->parts[claw.part].id, pair.second, b.craft->parts[*prey].id},
          false));
  }
  return false;
}

bool has_port_near(WorldState& world, VesselPair pair, PartIndex port) {
  const auto [own, other] = movers_of(world, world.watch, pair);
  const auto face = std::ranges::find(own.exterior->ports, port, &PortFace::part);
  if (face == own.exterior->ports.end()) return false;
  const Vec3 place = other.pose_at(0).inverse() * (own.pose_at(0) * face->position);
  return std::ranges::any_of(other.exterior->ports, [&](const PortFace& theirs) {
    return length(theirs.position - place) < rearming_distance;
  });
}

}  // namespace

bool try_capture(WorldState& world, VesselPair pair) {
  if (try_grab(world, pair) || try_grab(world, {pair.second, pair.first})) return true;
  if (world.watch.exterior_of(world, pair.first).ports.empty()) return false;
  const auto [a, b] = movers_of(world, world.watch, pair);
  for (const PortFace& ours : a.exterior->ports) {
    for (const PortFace& theirs : b.exterior->ports) {
      if (!can_capture(a, ours, b, theirs)) continue;
      Dock docking{pair.first, a.craft->parts[ours.part].id, pair.second,
                   b.craft->parts[theirs.part].id};
      // The heavier goes on.
      if (world.fleet.find(pair.second)->mass_properties().mass >
          world.fleet.find(pair.first)->mass_properties().mass)
        docking = {docking.other, docking.other_port, docking.vessel, docking.port};
      return static_cast<bool>(dock(world, docking, true));
    }
  }
  return false;
}

void rearm_ports(WorldState& world, std::span<const VesselPair> near) {
  for (const auto& flight : world.fleet.flights()) {
    const VesselId id = flight->state().id;
    flight->rearm_ports([&](PartIndex port) {
      return std::ranges::none_of(near, [&](VesselPair pair) {
        return (pair.first == id && has_port_near(world, pair, port)) ||
               (pair.second == id && has_port_near(world, {id, pair.first}, port));
      });
    });
  }
}

}  // namespace periapse
