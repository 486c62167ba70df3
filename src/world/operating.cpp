#include "world/operating.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "rails/prediction.hpp"
#include "vessel/linkage.hpp"
#include "world/custody.hpp"

namespace periapse {
namespace {

/// Of all but the throttle, the stick and the two directions. Most commands leave it at zero.
double size_of_levers(const Controls& controls) {
  const auto& [a, b, c, d] = controls.custom_axes;
  return (sum_of_sizes(controls.translation) + sum_of_sizes(controls.trim)) +
         (sum_of_sizes(controls.assist) + sum_of_sizes({a, b, c})) +
         sum_of_sizes({d, controls.wheel_throttle, controls.wheel_steering});
}

bool are_finite(const Controls& controls) {
  const auto& [a, b, c, d] = controls.custom_axes;
  return std::ranges::all_of(
      std::array{controls.rotation, controls.translation, controls.direction, controls.roof,
                 controls.trim, controls.assist, Vec3{a, b, c}, Vec3{d, controls.throttle},
                 Vec3{controls.wheel_throttle, controls.wheel_steering}},
      is_finite);
}

/// So it needs no further check. That is false for what is not finite.
bool is_well_within_range(const Controls& controls) {
  return size_of_levers(controls) + sum_of_sizes(controls.rotation) <= 1 &&
         controls.throttle >= 0 && controls.throttle <= 1 &&
         sum_of_sizes(controls.direction) + sum_of_sizes(controls.roof) < infinity;
}

void bring_into_range(Controls& controls) {
  controls.throttle = std::clamp(controls.throttle, 0.0, 1.0);
  controls.wheel_throttle = std::clamp(controls.wheel_throttle, -1.0, 1.0);
  controls.wheel_steering = std::clamp(controls.wheel_steering, -1.0, 1.0);
  controls.rotation = clamp_each(controls.rotation, 1);
  controls.translation = clamp_each(controls.translation, 1);
  controls.trim = clamp_each(controls.trim, 1);
  controls.assist = clamp_each(controls.assist, 1);
  for (double& axis : controls.custom_axes) axis = std::clamp(axis, -1.0, 1.0);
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

}  // namespace

std::optional<Error> make_proper(Controls& controls) {
  if (!is_well_within_range(controls)) {
    if (!are_finite(controls)) return Error{"the controls must be finite"};
    bring_into_range(controls);
  }
  if (controls.hold > Hold::surface_retrograde) return Error{"there is no such hold"};
  controls.direction = normalized(controls.direction);
  controls.roof = normalized(controls.roof);
  return std::nullopt;
}

Result<VesselId> execute(WorldState& world, const SetControls& command) {
  const VesselId id = command.vessel;
  Flight* flight = world.fleet.find(id);
  if (auto error = flight == nullptr ? check_has_parts(world, id) : std::nullopt) return *error;
  const Controls& before =
      (flight != nullptr ? flight->helm() : world.assemblies.at(id).record().helm).controls;
  // Normalising its own directions again could move their last bits.
  if (command.controls.hold != Hold::node && command.controls == before) return id;
  Controls controls = command.controls;
  if (auto error = make_proper(controls)) return *error;
  if (controls.hold == Hold::node) {
    const auto direction = node_direction(world, status_of(world, id));
    if (!direction) return direction.error();
    controls.direction = normalized(*direction);
  }
  const auto set_in = [&](Helm& helm, const Rotation& attitude) {
    if (helm.controls.hold != Hold::attitude) helm.held = attitude;
    helm.controls = controls;
  };
  if (flight != nullptr) {
    set_in(flight->helm(), flight->state().attitude);
  } else if (controls != before) {
    FlightState vessel = *check_out(world, id);
    set_in(vessel.helm, vessel.attitude);
    check_in(world, std::move(vessel));
  }
  return id;
}

Result<VesselId> execute(WorldState& world, const SetLoad& command) {
  const VesselId id = command.vessel;
  if (auto error = check_has_parts(world, id)) return *error;
  if (!is_possible_load(command.force, command.torque))
    return Error{"a force and a torque must together be at most 1e15"};
  Flight* flight = world.fleet.find(id);
  Helm helm = flight != nullptr ? flight->state().helm : world.assemblies.at(id).record().helm;
  if (helm.force == command.force && helm.torque == command.torque) return id;
  helm.force = command.force;
  helm.torque = command.torque;
  if (flight != nullptr) {
    flight->helm() = helm;
    return id;
  }
  FlightState vessel = *check_out(world, id);
  vessel.helm.force = command.force;
  vessel.helm.torque = command.torque;
  check_in(world, std::move(vessel));
  return id;
}

Result<VesselId> execute(WorldState& world, const SetTracks& command) {
  auto vessel = check_out(world, command.vessel);
  const auto index = vessel ? find_part(vessel->craft, command.part) : vessel.error();
  if (!index) return index.error();
  vessel->craft.parts[*index].tracks = command.tracks;
  if (const auto fault = find_fault(vessel->craft)) return Error{fault->cause};
  check_in(world, *std::move(vessel));
  return command.vessel;
}

Result<VesselId> execute(WorldState& world, const ControlFrom& command) {
  auto vessel = check_out(world, command.vessel);
  const auto index = vessel ? find_part(vessel->craft, command.part) : vessel.error();
  if (!index) return index.error();
  // The craft's frame turns with its controlling part.
  if (const std::vector<Twist> twists = part_twists(vessel->craft); !twists.empty())
    vessel->spin += twists[*index].angular;
  if (std::exchange(vessel->craft.control, *index) == *index) return command.vessel;
  vessel->disturbance = {};  // it was measured about the old axes
  check_in(world, *std::move(vessel));
  return command.vessel;
}

}  // namespace periapse
