#include "pilot/berth.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/elementary.hpp"
#include "encounter/sweep.hpp"
#include "pilot/target.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

constexpr double last_gap = 0.3;  // m between the faces, by which the ports have captured
constexpr int rolls = 8;

struct Pairing {
  PortFace ours;
  PortFace theirs;
  double effort = 0;  // rad
};

std::set<std::string> free_sizes(const VesselStatus& vessel) {
  std::set<std::string> sizes;
  if (vessel.craft == nullptr) return sizes;
  for (const PortFace& face : free_ports(*vessel.craft))
    sizes.insert(port_of(vessel.craft->parts[face.part]).size);
  return sizes;
}

Craft with_ports_open(Craft craft) {
  for (Part& part : craft.parts) {
    if (part.type->has<DockingPort>() && part.type->is_deployable()) part.set_deployment(1);
  }
  return craft;
}

/// At rest at the origin.
Mover mover_of(const VesselStatus& vessel, const Craft& craft, const Exterior& exterior) {
  return {&craft,          &exterior, mass_properties(craft).centre, reach_of(vessel), {},
          vessel.attitude, {}};
}

/// `bearing` leads from the target to the vessel.
std::vector<Pairing> pairings_of(const Mover& own, const Mover& target, Vec3 bearing) {
  std::vector<Pairing> pairings;
  for (const PortFace& ours : own.exterior->ports) {
    for (const PortFace& theirs : target.exterior->ports) {
      if (port_of(own.craft->parts[ours.part]).size !=
          port_of(target.craft->parts[theirs.part]).size)
        continue;
      const Vec3 axis = target.attitude * theirs.direction;
      const Vec3 way = bearing - target.attitude * (theirs.position - target.centre);
      pairings.push_back({ours, theirs,
                          elementary::angle_between(axis, way) +
                              elementary::angle_between(own.attitude * ours.direction, -axis) / 4});
    }
  }
  std::ranges::stable_sort(pairings, {}, &Pairing::effort);
  return pairings;
}

/// Slides `own`, as it is turned, down the axis of the target's port.
bool is_clear(Mover own, const Mover& target, const Pairing& pairing) {
  const Vec3 axis = target.attitude * pairing.theirs.direction;
  const double run = 2 * (own.reach + target.reach);
  own.state = {target.pose_at(0) * pairing.theirs.position + axis * (run + last_gap) -
                   own.attitude * (pairing.ours.position - own.centre),
               axis * -run};
  std::vector<Hit> hits;
  sweep(own, target, 1, hits);
  return std::ranges::none_of(hits, &Hit::meets);
}

/// The turn from its present attitude to one in which it can dock.
std::optional<Rotation> clear_turn(const Mover& own, const Mover& target, const Pairing& pairing) {
  const Vec3 axis = target.attitude * pairing.theirs.direction;
  const Rotation facing = Rotation::between(own.attitude * pairing.ours.direction, -axis);
  for (int roll = 0; roll < rolls; ++roll) {
    const Rotation turn = Rotation::about(axis * (2 * pi * roll / rolls)) * facing;
    Mover turned = own;
    turned.attitude = turn * own.attitude;
    if (is_clear(turned, target, pairing)) return turn;
  }
  return std::nullopt;
}

}  // namespace

std::string port_fault(const Craft& craft, const VesselStatus& target) {
  const auto is_port = [](const Part& part) { return part.type->has<DockingPort>(); };
  if (std::ranges::none_of(craft.parts, is_port)) return "it has no docking port";
  const std::set<std::string> sizes = free_sizes(target);
  if (sizes.empty())
    return fmt::format("{} has no docking port that is free and open", target.name);
  const auto fits = [&](const Part& part) { return sizes.contains(port_of(part).size); };
  if (std::ranges::any_of(craft.parts, fits)) return {};
  return fmt::format("no free port of {} is the size of one of its own", target.name);
}

bool would_staging_uncover(const Craft& craft, const VesselStatus& target) {
  const std::set<std::string> sizes = free_sizes(target);
  const std::vector<int> drops = drop_stages(craft);
  const auto uncovers = [&](PartIndex index, const std::string& node, PartIndex cover) {
    const DockingPort port = port_of(craft.parts[index]);
    return sizes.contains(port.size) && node == port.node && drops[cover] > drops[index] &&
           drops[cover] < craft.stages_left;
  };
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.parent) continue;
    if (uncovers(i, part.node, *part.parent) || uncovers(*part.parent, part.parent_node, i))
      return true;
  }
  return false;
}

Result<Berth> choose_berth(const Cockpit& cockpit, const VesselStatus& target) {
  if (std::string fault = port_fault(cockpit.craft(), target); !fault.empty())
    return Error{std::move(fault)};
  const Craft craft = with_ports_open(cockpit.craft());
  const Exterior own_exterior(craft);
  const Exterior other_exterior(*target.craft);
  const Mover own = mover_of(cockpit.vessel, craft, own_exterior);
  const Mover other = mover_of(target, *target.craft, other_exterior);
  const std::vector<Pairing> pairings =
      pairings_of(own, other, cockpit.vessel.state.position - target.state.position);
  if (pairings.empty())
    return Error{fmt::format("each of its ports that would fit {} is taken", target.name)};
  for (const Pairing& pairing : pairings) {
    const auto turn = clear_turn(own, other, pairing);
    if (!turn) continue;
    const Rotation to_target = target.attitude.inverse() * *turn;
    return Berth{craft.parts[pairing.ours.part].id, target.craft->parts[pairing.theirs.part].id,
                 to_target * cockpit.gauges.nose, to_target * cockpit.gauges.roof};
  }
  return Error{fmt::format("other parts are in the way of each port of {} that fits", target.name)};
}

}  // namespace periapse
