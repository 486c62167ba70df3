// Each of these is one C++ command.
#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

static_assert(is_twin(PERIAPSE_HOLD_SURFACE_RETROGRADE, Hold::surface_retrograde));

namespace {

/// Applies the command that `make(host, id)` returns.
template <class Make>
PeriapseResult command(PeriapseVesselId vessel, const Make& make) noexcept {
  return with_member(vessel, [&](HostedWorld& host, VesselId id) {
    value_or_fail(host.world().apply(make(host, id)), PERIAPSE_REFUSED);
  });
}

PeriapseControls controls_to_c(const Controls& controls) {
  return {.throttle = controls.throttle,
          .rotation = to_c(controls.rotation),
          .translation = to_c(controls.translation),
          .wheel_throttle = controls.wheel_throttle,
          .wheel_steering = controls.wheel_steering,
          .direction = to_c(controls.direction),
          .roof = to_c(controls.roof),
          .hold = static_cast<PeriapseHold>(controls.hold),
          .rcs = controls.rcs,
          .brakes = controls.brakes,
          .keep_flying = controls.keep_flying};
}

std::optional<Authority> authority_from_c(const PeriapseAuthority* given) {
  if (given == nullptr) return std::nullopt;
  return Authority{given->is_on, given->limit, given->pitches, given->yaws, given->rolls};
}

std::optional<std::size_t> instance_from_c(std::int32_t instance) {
  return instance < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(instance));
}

std::optional<bool> switch_from_c(PeriapseSwitch position) {
  require_argument(position >= 0 && position <= PERIAPSE_SWITCH_TOGGLE,
                   "a switch is off, on or toggle");
  if (position == PERIAPSE_SWITCH_TOGGLE) return std::nullopt;
  return position == PERIAPSE_SWITCH_ON;
}

}  // namespace

PeriapseResult periapse_vessel_controls(PeriapseVesselId vessel, PeriapseControls* controls) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    required(controls, "controls") = controls_to_c(host.world().controls(id));
  });
}

PeriapseResult periapse_vessel_trim(PeriapseVesselId vessel, PeriapseVec3* trim) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    required(trim, "trim") = to_c(host.world().controls(id).trim);
  });
}

PeriapseResult periapse_vessel_set_trim(PeriapseVesselId vessel, PeriapseVec3 trim) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    Controls controls = host.world().controls(id);
    controls.trim = from_c(trim);
    return SetControls{id, controls};
  });
}

PeriapseResult periapse_vessel_set_controls(PeriapseVesselId vessel,
                                            const PeriapseControls* controls) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    Controls given = from_c(required(controls, "controls"));
    const Controls old = host.world().controls(id);
    given.trim = old.trim;
    given.custom_axes = old.custom_axes;
    given.is_brisk = old.is_brisk;
    return SetControls{id, given};
  });
}

PeriapseResult periapse_vessel_place(PeriapseVesselId vessel, PeriapseBodyId body,
                                     const PeriapseState* state) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return PlaceVessel{id, host.unwrap(body), from_c(required(state, "state"))};
  });
}

PeriapseResult periapse_vessel_remove(PeriapseVesselId vessel) {
  return command(vessel, [](const HostedWorld&, VesselId id) { return RemoveVessel{id}; });
}

PeriapseResult periapse_vessel_rename(PeriapseVesselId vessel, const char* name) {
  return command(vessel, [&](const HostedWorld&, VesselId id) {
    return RenameVessel{id, required_text(name, "name")};
  });
}

PeriapseResult periapse_vessel_fire_stage(PeriapseVesselId vessel) {
  return command(vessel, [](const HostedWorld&, VesselId id) { return FireStage{id}; });
}

PeriapseResult periapse_vessel_decouple(PeriapseVesselId vessel, PeriapsePartId part) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return Decouple{id, host.unwrap(part)};
  });
}

PeriapseResult periapse_vessel_dock(PeriapseVesselId vessel, PeriapsePartId port,
                                    PeriapseVesselId other, PeriapsePartId other_port) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return Dock{id, host.unwrap(port), host.unwrap(other), host.unwrap(other_port)};
  });
}

PeriapseResult periapse_vessel_set_engine(PeriapseVesselId vessel, PeriapsePartId part,
                                          bool ignited, double thrust_limit, uint32_t mode) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return SetEngine{id, host.unwrap(part), ignited, thrust_limit, mode};
  });
}

PeriapseResult periapse_vessel_set_part(PeriapseVesselId vessel, PeriapsePartId part,
                                        const char* tag, const PeriapseAuthority* steering,
                                        const PeriapseAuthority* thrusters) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return SetPart{id, host.unwrap(part),
                   tag != nullptr ? std::optional<std::string>(tag) : std::nullopt,
                   authority_from_c(steering), authority_from_c(thrusters)};
  });
}

PeriapseResult periapse_vessel_control_from(PeriapseVesselId vessel, PeriapsePartId part) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return ControlFrom{id, host.unwrap(part)};
  });
}

PeriapseResult periapse_vessel_lock_tank(PeriapseVesselId vessel, PeriapsePartId part,
                                         const char* resource, bool locked) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return LockTank{id, host.unwrap(part), required_text(resource, "resource"), locked};
  });
}

PeriapseResult periapse_vessel_deploy(PeriapseVesselId vessel, PeriapsePartId part, bool deployed) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return Deploy{id, host.unwrap(part), deployed};
  });
}

PeriapseResult periapse_vessel_set_field(PeriapseVesselId vessel, PeriapsePartId part,
                                         const char* module, int32_t instance, const char* field,
                                         double value) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return SetField{id,
                    host.unwrap(part),
                    required_text(module, "module"),
                    required_text(field, "field"),
                    value,
                    instance_from_c(instance)};
  });
}

PeriapseResult periapse_vessel_perform(PeriapseVesselId vessel, PeriapsePartId part,
                                       const char* module, int32_t instance, const char* action) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return PerformAction{id, host.unwrap(part), required_text(module, "module"),
                         required_text(action, "action"), instance_from_c(instance)};
  });
}

PeriapseResult periapse_vessel_trigger_group(PeriapseVesselId vessel, const char* group,
                                             PeriapseSwitch active) {
  return command(vessel, [&](const HostedWorld&, VesselId id) {
    return TriggerGroup{id, required_text(group, "group"), switch_from_c(active)};
  });
}

PeriapseResult periapse_vessel_transfer_resource(PeriapseVesselId vessel, PeriapsePartId from,
                                                 PeriapsePartId to, const char* resource,
                                                 double amount) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return TransferResource{id, host.unwrap(from), host.unwrap(to),
                            required_text(resource, "resource"), amount};
  });
}

PeriapseResult periapse_vessel_add_resource(PeriapseVesselId vessel, const char* resource,
                                            double amount) {
  return command(vessel, [&](const HostedWorld&, VesselId id) {
    return AddResource{id, required_text(resource, "resource"), amount};
  });
}

PeriapseResult periapse_vessel_tow(PeriapseVesselId vessel, PeriapsePartId part,
                                   PeriapseVesselId other, PeriapsePartId other_part,
                                   double length) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return Tow{id, host.unwrap(part), host.unwrap(other), host.unwrap(other_part),
               length == 0 ? std::nullopt : std::optional(length)};
  });
}

PeriapseResult periapse_vessel_cast_off(PeriapseVesselId vessel, PeriapsePartId part) {
  return command(vessel, [&](const HostedWorld& host, VesselId id) {
    return CastOff{id, host.unwrap_or_null(part)};
  });
}

PeriapseResult periapse_vessel_set_nodes(PeriapseVesselId vessel, const PeriapseNode* nodes,
                                         size_t count) {
  return command(vessel, [&](const HostedWorld&, VesselId id) {
    SetNodes plan{id, {}};
    for (const PeriapseNode& node : required_span(nodes, count, "nodes"))
      plan.nodes.push_back({Time(node.time), node.prograde, node.normal, node.radial});
    return plan;
  });
}

PeriapseResult periapse_vessel_orient(PeriapseVesselId vessel, const PeriapseRotation* attitude,
                                      PeriapseVec3 spin) {
  return command(vessel, [&](const HostedWorld& /*host*/, VesselId id) {
    return OrientVessel{id, from_c(required(attitude, "attitude")), from_c(spin)};
  });
}

PeriapseResult periapse_vessel_set_load(PeriapseVesselId vessel, PeriapseVec3 force,
                                        PeriapseVec3 torque) {
  return command(vessel, [&](const HostedWorld& /*host*/, VesselId id) {
    return SetLoad{id, from_c(force), from_c(torque)};
  });
}

PeriapseResult periapse_world_cheats(PeriapseWorldId world, PeriapseCheats* cheats) {
  return with_world(world, [&](const HostedWorld& host) {
    const auto [propellant, electricity, crash, heat] = host.world().cheats();
    required(cheats, "cheats") = {propellant, electricity, crash, heat};
  });
}

PeriapseResult periapse_world_set_cheats(PeriapseWorldId world, const PeriapseCheats* cheats) {
  return with_world(world, [&](HostedWorld& host) {
    const auto [propellant, electricity, crash, heat] = required(cheats, "cheats");
    value_or_fail(host.world().apply(SetCheats{{propellant, electricity, crash, heat}}),
                  PERIAPSE_REFUSED);
  });
}
