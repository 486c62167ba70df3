#include "world/operating.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "rails/prediction.hpp"
#include "vessel/joints.hpp"
#include "world/custody.hpp"
#include "world/restructuring.hpp"
#include "world/switches.hpp"

namespace periapse {
namespace {

/// Values past their range are brought into it, as a lever's would be.
Result<Controls> checked(Controls controls) {
  const Vec3 levers{controls.throttle, controls.wheel_throttle, controls.wheel_steering};
  for (const Vec3 values : {levers, controls.rotation, controls.translation, controls.direction,
                            controls.roof, controls.trim}) {
    if (!is_finite(values)) return Error{"the controls must be finite"};
  }
  if (controls.hold > Hold::surface_retrograde) return Error{"there is no such hold"};
  controls.throttle = std::clamp(controls.throttle, 0.0, 1.0);
  controls.wheel_throttle = std::clamp(controls.wheel_throttle, -1.0, 1.0);
  controls.wheel_steering = std::clamp(controls.wheel_steering, -1.0, 1.0);
  controls.rotation = clamp_each(controls.rotation, 1);
  controls.translation = clamp_each(controls.translation, 1);
  controls.trim = clamp_each(controls.trim, 1);
  return controls;
}

Result<Vec3> node_direction(const WorldState& world, const VesselStatus& vessel) {
  const auto plan = world.plans.find(vessel.id);
  if (plan == world.plans.end() || !vessel.conic) return Error{"the vessel has no node to hold"};
  const Trajectory path = predict(*world.system, {vessel.body, *vessel.conic}, world.time,
                                  {.patches = 8, .revolutions = 1}, plan->second);
  const auto before = std::ranges::find(path.patches, PatchEnd::node, &Patch::ending);
  if (before == path.patches.end()) return Error{"the vessel has no node to hold"};
  return path.nodes[0].change(before->orbit.conic.state_at(before->end));
}

/// As in the game, these groups hold their parts with no need to say so, and move them as one.
bool is_built_in(const Part& part, std::string_view group) {
  const PartType& type = *part.type;
  if (group == "gear") return type.wheel && type.wheel->retracts;
  if (group == "solar") return type.generator && type.generator->retracts;
  if (group == "bays") return type.bay.has_value();
  return group == "brakes" && type.wing && type.wing->curves == "SpeedBrake";
}

/// Does what a group asks of one part. Returns whether that is to let go of what it holds.
bool trigger(Part& part, std::string_view group, bool extends, bool is_shielded) {
  const bool moves_as_one = is_built_in(part, group);
  if (moves_as_one && part.is_deployed() != extends) deploy(part, extends, is_shielded);
  bool lets_go = false;
  for (const Action& action : part.actions) {
    const Switch target = target_of(action, *part.type);
    if (action.group != group || (moves_as_one && target == Switch::deployment)) continue;
    lets_go = lets_go || target == Switch::release;
    perform(action, part, is_shielded);
  }
  return lets_go;
}

/// Whether two parts differ only in where their doors, legs or canopies are going.
bool differ_in_goal(Part a, const Part& b) {
  a.deploying_to = b.deploying_to;
  return a == b;
}

/// Gives a flight the goals of `edited`, without settling its tanks out of turn.
VesselId redirect(WorldState& world, const Flight& flight, const Craft& edited) {
  FlightState vessel = flight.state();
  const VesselId id = vessel.id;
  for (std::size_t i = 0; i < edited.parts.size(); ++i)
    vessel.craft.parts[i].deploying_to = edited.parts[i].deploying_to;
  check_in(world, std::move(vessel));
  return id;
}

/// Runs `change` on one part of a lent vessel, and hands that back unless a cause is returned. If
/// no more than the part's tag has changed, the vessel is left undisturbed.
template <class Edit>
Result<VesselId> edit_part(WorldState& world, VesselId id, PartId part, const Edit& change) {
  auto vessel = check_out(world, id);
  const auto index = vessel ? find_part(vessel->craft, part) : vessel.error();
  if (!index) return index.error();
  const Vec3 centre = mass_properties(vessel->craft).centre;
  const PartIndex control = vessel->craft.control;
  const Part& after = vessel->craft.parts[*index];
  Part before = after;
  if (const std::string cause = change(*vessel, *index); !cause.empty()) return Error{cause};
  const bool is_retagged = std::exchange(before.tag, after.tag) != after.tag;
  if (const Flight* flight = world.fleet.find(id);
      flight != nullptr && after != before && differ_in_goal(before, after))
    return redirect(world, *flight, vessel->craft);
  if (after != before || vessel->craft.control != control)
    return rearrange(world, *std::move(vessel), centre, {}, std::nullopt);
  if (is_retagged) relabel(world, id, [&](Craft& craft) { craft.parts[*index].tag = after.tag; });
  return id;
}

std::vector<bool> hidden_parts(const FlightState& vessel) {
  std::vector<bool> hidden = Shielding(vessel.craft).shielded();
  for (std::size_t i = 0; i < vessel.stowed.size(); ++i) hidden[i] = hidden[i] || vessel.stowed[i];
  return hidden;
}

}  // namespace

Result<VesselId> execute(WorldState& world, const SetControls& command) {
  const VesselId id = command.vessel;
  if (auto error = check_has_parts(world, id)) return *error;
  // Normalising its own directions again could move their last bits.
  if (command.controls.hold != Hold::node && command.controls == controls_of(world, id)) return id;
  auto controls = checked(command.controls);
  if (!controls) return controls.error();
  if (controls->hold == Hold::node) {
    const auto direction = node_direction(world, status_of(world, id));
    if (!direction) return direction.error();
    controls->direction = *direction;
  }
  controls->direction = normalized(controls->direction);
  controls->roof = normalized(controls->roof);
  const auto helm_for = [&](const FlightState& vessel) {
    Helm helm = vessel.helm;
    if (helm.controls.hold != Hold::attitude) helm.held = vessel.attitude;
    helm.controls = *controls;
    return helm;
  };
  if (Flight* flight = world.fleet.find(id)) {
    flight->set_helm(helm_for(flight->state()));
  } else if (*controls != controls_of(world, id)) {
    FlightState vessel = *check_out(world, id);
    vessel.helm = helm_for(vessel);
    check_in(world, std::move(vessel));
  }
  return id;
}

Result<VesselId> execute(WorldState& world, const SetEngine& command) {
  return edit_part(world, command.vessel, command.part, [&](FlightState& vessel, PartIndex index) {
    Part& part = vessel.craft.parts[index];
    const double limit = command.thrust_limit.value_or(part.thrust_limit);
    if (part.type->engines.empty()) return "the part has no engine";
    if (!(limit >= 0 && limit <= 1)) return "a thrust limit must be from 0 to 1";
    if (command.mode >= part.type->engines.size()) return "the engine has no such mode";
    set_ignited(part, command.ignited.value_or(part.ignited));
    if (command.ignited == false && part.ignited) return "a solid motor cannot be stopped";
    part.thrust_limit = limit;
    part.engine_mode = command.mode.value_or(part.engine_mode);
    return "";
  });
}

Result<VesselId> execute(WorldState& world, const SetPart& command) {
  return edit_part(world, command.vessel, command.part, [&](FlightState& vessel, PartIndex index) {
    Part& part = vessel.craft.parts[index];
    part.tag = command.tag.value_or(part.tag);
    part.steering = command.steering.value_or(part.steering);
    part.thrusters = command.thrusters.value_or(part.thrusters);
    if (part.tag.size() > World::name_limit) return std::string("the tag is too long");
    return find_fault(vessel.craft).value_or(CraftFault{}).cause;
  });
}

Result<VesselId> execute(WorldState& world, const ControlFrom& command) {
  return edit_part(world, command.vessel, command.part, [](FlightState& vessel, PartIndex index) {
    vessel.craft.control = index;
    vessel.disturbance = {};  // it was measured about the old axes
    return "";
  });
}

Result<VesselId> execute(WorldState& world, const LockTank& command) {
  return edit_part(world, command.vessel, command.part, [&](FlightState& vessel, PartIndex index) {
    for (Tank& tank : vessel.craft.parts[index].tanks) {
      if (!equal_ignoring_case(tank.resource, command.resource)) continue;
      tank.locked = command.locked;
      return std::string();
    }
    return "the part has no tank for " + quote(command.resource);
  });
}

Result<VesselId> execute(WorldState& world, const Deploy& command) {
  return edit_part(world, command.vessel, command.part, [&](FlightState& vessel, PartIndex index) {
    return deploy(vessel.craft.parts[index], command.deployed, hidden_parts(vessel)[index]);
  });
}

Result<VesselId> execute(WorldState& world, const TriggerGroup& command) {
  auto vessel = check_out(world, command.vessel);
  if (!vessel) return vessel.error();
  Craft& craft = vessel->craft;
  const std::string group = to_lower(command.group);
  const Vec3 centre = mass_properties(craft).centre;
  const std::vector<bool> hidden = hidden_parts(*vessel);
  const bool extends =
      command.active.value_or(std::ranges::any_of(craft.parts, [&](const Part& part) {
        return is_built_in(part, group) && !part.is_deployed();
      }));
  std::vector<bool> fired(craft.parts.size());
  bool has_changed = false;
  bool only_moves = true;
  for (std::size_t i = 0; i < fired.size(); ++i) {
    Part& part = craft.parts[i];
    const Part before = part;
    fired[i] = trigger(part, group, extends, hidden[i]);
    has_changed = has_changed || part != before;
    only_moves = only_moves && differ_in_goal(before, part);
  }
  const std::vector<Cut> cuts = cuts_by(craft, fired);
  if (!has_changed && cuts.empty()) return command.vessel;
  if (const Flight* flight = world.fleet.find(command.vessel);
      flight != nullptr && only_moves && cuts.empty())
    return redirect(world, *flight, craft);
  return rearrange(world, *std::move(vessel), centre, cuts,
                   cuts.empty() ? std::nullopt : std::optional(EventKind::decoupled));
}

}  // namespace periapse
