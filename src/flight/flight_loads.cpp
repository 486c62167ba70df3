// The loads on a flight, by their causes.
#include "celestial/spin.hpp"
#include "flight/flight.hpp"
#include "flight/over_ground.hpp"
#include "periapse/dynamics.hpp"

namespace periapse {

Forces Flight::read_forces(const Surroundings& around) {
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  const Rotation attitude = state_.attitude;
  const Rotation to_craft = attitude.inverse();
  const MassProperties whole{mass(), mass_.centre, mass_.inertia};
  const Vec3 airspeed = to_craft * velocity_over_ground(body, state_.state);
  const Ambient ambient = ambient_of(body, length(position) - body.radius, airspeed);
  air_load_ = {};
  Load total =
      control_and_load(around, ambient, airspeed, state_.spin - to_craft * angular_velocity(body),
                       around.grid.step());
  total += air_load_;

  Load aerodynamic = air_load_;
  for (const Load& blades : drives_ ? drives_->loads() : std::span<Load>()) aerodynamic += blades;
  const auto sum_of_jets = [&] {
    Load sum;
    propulsion_.for_each_force([&](PartIndex /*part*/, Vec3 place, Vec3 force) {
      sum += {force, cross(place - whole.centre, force)};
    });
    return sum;
  };
  // One part may have both engines and thrusters, so they are told apart by the switch.
  const Load jets = sum_of_jets();
  state_.helm.controls.rcs = false;
  const Load engines = sum_of_jets();
  const Load outside{state_.helm.force, state_.helm.torque};
  const Vec3 wheels = total.torque - aerodynamic.torque - outside.torque - jets.torque;

  const auto turned = [&](const Load& load) {
    return Wrench{attitude * load.force, attitude * load.torque};
  };
  const Vec3 weight = gravity_at(body, position) * whole.mass;
  const Vec3 force = weight + attitude * total.force;
  const Vec3 gyroscopic = cross(state_.spin, whole.inertia * state_.spin);
  return {.gravity = {weight, {}},
          .engines = turned(engines),
          .rcs = turned({jets.force - engines.force, jets.torque - engines.torque}),
          .reaction_wheels = turned({{}, wheels}),
          .aerodynamic = turned(aerodynamic),
          .outside = turned(outside),
          .total = {force, attitude * total.torque},
          .acceleration = force / whole.mass,
          .angular_acceleration = attitude * whole.inertia.solve(total.torque - gyroscopic),
          .air = ambient.air};
}

}  // namespace periapse
