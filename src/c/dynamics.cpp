// A vessel's inertia, the forces on it, and the derivatives of its step.
#include "periapse/dynamics.hpp"

#include <algorithm>
#include <optional>

#include "c/conversions.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

namespace {

template <class CValue>
auto if_given(const CValue* value) {
  return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
}

OperatingPoint point_from_c(const World& world, VesselId id, const PeriapseOperatingPoint* given) {
  if (given == nullptr) return {};
  OperatingPoint point{if_given(given->position), if_given(given->velocity),
                       if_given(given->attitude), if_given(given->spin),
                       if_given(given->controls), if_given(given->force),
                       if_given(given->torque),   given->is_settled};
  if (point.controls) point.controls->trim = world.controls(id).trim;
  return point;
}

PeriapseWrench wrench_to_c(const Wrench& wrench) {
  return {to_c(wrench.force), to_c(wrench.torque)};
}

PeriapseAir air_to_c(const Air& air) {
  return {air.pressure, air.temperature, air.density, air.speed_of_sound};
}

}  // namespace

PeriapseResult periapse_vessel_mass_properties(PeriapseVesselId vessel,
                                               PeriapseMassProperties* properties) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const auto [mass, centre, inertia] =
        value_or_fail(mass_properties(host.world(), id), PERIAPSE_REFUSED);
    required(properties, "properties") = {
        mass, to_c(centre), {to_c(inertia.x), to_c(inertia.y), to_c(inertia.z)}};
  });
}

PeriapseResult periapse_body_air_at(PeriapseBodyId body, double latitude, double longitude,
                                    double altitude, PeriapseAir* air) {
  return with_member(body, [&](const HostedWorld& host, BodyId id) {
    required(air, "air") = air_to_c(value_or_fail(
        air_at(host.world(), id, {latitude, longitude, altitude}), PERIAPSE_INVALID_ARGUMENT));
  });
}

PeriapseResult periapse_vessel_forces(PeriapseVesselId vessel, const PeriapseOperatingPoint* point,
                                      PeriapseForces* forces) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const Forces found = value_or_fail(
        forces_on(host.world(), id, point_from_c(host.world(), id, point)), PERIAPSE_REFUSED);
    required(forces, "forces") = {.gravity = wrench_to_c(found.gravity),
                                  .engines = wrench_to_c(found.engines),
                                  .rcs = wrench_to_c(found.rcs),
                                  .reaction_wheels = wrench_to_c(found.reaction_wheels),
                                  .aerodynamic = wrench_to_c(found.aerodynamic),
                                  .outside = wrench_to_c(found.outside),
                                  .total = wrench_to_c(found.total),
                                  .acceleration = to_c(found.acceleration),
                                  .angular_acceleration = to_c(found.angular_acceleration),
                                  .air = air_to_c(found.air)};
  });
}

PeriapseResult periapse_vessel_step_jacobian(PeriapseVesselId vessel,
                                             const PeriapseOperatingPoint* point,
                                             PeriapseStepJacobian* jacobian) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    PeriapseStepJacobian& output = required(jacobian, "jacobian");
    const StepJacobian found = value_or_fail(
        step_jacobian(host.world(), id, point_from_c(host.world(), id, point)), PERIAPSE_REFUSED);
    for (std::size_t row = 0; row < StepJacobian::states; ++row) {
      std::ranges::copy(found.a[row], std::begin(output.a[row]));
      std::ranges::copy(found.b[row], std::begin(output.b[row]));
    }
    output.next_state = to_c(found.next_state);
    output.next_attitude = to_c(found.next_attitude);
    output.next_spin = to_c(found.next_spin);
  });
}
