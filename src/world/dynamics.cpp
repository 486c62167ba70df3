#include "periapse/dynamics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/refusal.hpp"
#include "world/custody.hpp"
#include "world/operating.hpp"

namespace periapse {
namespace {

/// A copy of a vessel at an operating point, ready to step from `tick`.
struct Specimen {
  FlightState vessel;
  Surroundings around;
  Tick tick;
};

void refuse_if(const std::optional<Error>& error) {
  if (error) throw Refusal(*error);
}

void set_motion(FlightState& vessel, const OperatingPoint& point) {
  const State state{point.position.value_or(vessel.state.position),
                    point.velocity.value_or(vessel.state.velocity)};
  const double radius = length(state.position);
  if (!(radius >= 1 && radius < 1e20 && length(state.velocity) < speed_limit))
    throw Refusal(
        {"a position must be from 1 to 1e20 m from the centre, and a speed below light's"});
  vessel.state = state;
  if (!point.attitude && !point.spin) return;
  const Vec3 spin = point.spin.value_or(vessel.attitude * vessel.spin);
  refuse_if(check_turning(point.attitude.value_or(vessel.attitude), spin));
  if (point.attitude) vessel.attitude = point.attitude->normalized();
  vessel.spin = vessel.attitude.inverse() * spin;
}

void set_inputs(FlightState& vessel, const OperatingPoint& point) {
  Helm& helm = vessel.helm;
  helm.force = point.force.value_or(helm.force);
  helm.torque = point.torque.value_or(helm.torque);
  if (!is_possible_load(helm.force, helm.torque))
    throw Refusal({"a force and a torque must together be at most 1e15"});
  if (!point.controls) return;
  if (helm.controls.hold != Hold::attitude) helm.held = vessel.attitude;
  helm.controls = *point.controls;
  if (const auto error = make_proper(helm.controls)) throw Refusal(*error);
}

/// Under a hold, the control surfaces stay where that has put them.
void settle_actuators(FlightState& vessel) {
  const Controls& controls = vessel.helm.controls;
  if (controls.hold == Hold::off)
    vessel.flap_input = clamp_each(controls.rotation + controls.trim + controls.assist, 1);
  for (Part& part : vessel.craft.parts) {
    for (const ModuleIndex place : part.type->places<Engine>()) {
      Engine::State& engine = part.state<Engine>(place);
      if (engine.is_lit())
        engine.spool = engine.has_own_throttle ? engine.own_throttle : controls.throttle;
    }
  }
}

Specimen specimen_of(const WorldState& world, VesselId id, const OperatingPoint& point) {
  refuse_if(check_has_parts(world, id));
  const Flight* flying = world.fleet.find(id);
  Specimen specimen{flying != nullptr ? flying->state() : flight_state_of(world, id),
                    world.surroundings(),
                    flying != nullptr ? world.fleet.tick : world.grid.next(world.time)};
  FlightState& vessel = specimen.vessel;
  set_motion(vessel, point);
  set_inputs(vessel, point);
  if (point.is_settled) settle_actuators(vessel);
  if (point.position) {
    vessel.touch = Touch::nothing;
    vessel.is_anchored = false;
  }
  if (flying != nullptr && !point.position) return specimen;
  Flight flight(vessel);
  flight.look_around(specimen.around, specimen.tick);
  vessel = flight.state();
  return specimen;
}

using StateChange = std::array<double, StepJacobian::states>;

struct StepEnd {
  State state;
  Rotation attitude;
  Vec3 spin;  // in the body's axes
};

void refuse_contact(bool touches) {
  if (touches) throw Refusal({"a step that meets the ground or the sea has no Jacobian"});
}

StepEnd step_once(const Specimen& specimen, FlightState start) {
  Flight flight(std::move(start));
  flight.step(specimen.around, specimen.tick);
  const FlightState& end = flight.state();
  refuse_contact(end.touch != Touch::nothing || flight.outcome().next == Outcome::Next::wreck);
  if (end.body != specimen.vessel.body)
    throw Refusal({"a step into another sphere of influence has no Jacobian"});
  return {end.state, end.attitude, end.attitude * end.spin};
}

StateChange slope_between(const StepEnd& low, const StepEnd& high, double width) {
  const auto [position, velocity] = high.state - low.state;
  const Vec3 turn = (high.attitude * low.attitude.inverse()).turn();
  StateChange slope{};
  for (std::size_t row = 0; const Vec3 change : {position, velocity, turn, high.spin - low.spin}) {
    for (const double each : {change.x, change.y, change.z}) slope[row++] = each / width;
  }
  return slope;
}

constexpr std::array coordinate_axes = {&Vec3::x, &Vec3::y, &Vec3::z};

/// The nudges are large, since a position in orbit is rounded to a nanometre or more and a step
/// moves it little. The step is so nearly linear that they cost about one part in a million.
StateChange state_column(const Specimen& specimen, std::size_t column) {
  const double distance = std::max(0.01, 1e-8 * length(specimen.vessel.state.position));
  const double nudge = std::array{distance, 0.01, 1e-3, 1e-3}[column / 3];
  const auto end_for = [&](double amount) {
    std::array<Vec3, 4> change{};
    change[column / 3].*coordinate_axes[column % 3] = amount;
    FlightState start = specimen.vessel;
    const Vec3 spin = start.attitude * start.spin + change[3];
    start.state = start.state + State{change[0], change[1]};
    start.attitude = Rotation::about(change[2]) * start.attitude;
    start.spin = start.attitude.inverse() * spin;
    return step_once(specimen, std::move(start));
  };
  return slope_between(end_for(-nudge), end_for(nudge), 2 * nudge);
}

double& input_of(Helm& helm, std::size_t column) {
  if (column == 0) return helm.controls.throttle;
  const std::array vectors = {&helm.controls.rotation, &helm.controls.translation, &helm.force,
                              &helm.torque};
  return vectors[(column - 1) / 3]->*coordinate_axes[(column - 1) % 3];
}

StateChange input_column(const Specimen& specimen, const MassProperties& mass, std::size_t column) {
  constexpr std::size_t first_force = 7;
  constexpr std::size_t first_torque = 10;
  // An engine with a least thrust jumps to it as the throttle leaves 0.
  constexpr double least_throttle = 1e-9;
  Helm helm = specimen.vessel.helm;
  const double value = input_of(helm, column);
  double low = std::max(value - 1e-3, column == 0 ? least_throttle : -1);
  double high = std::min(value + 1e-3, 1.0);
  if (column >= first_force) {
    const double nudge = column < first_torque ? mass.mass : 1e-3 * mass.inertia.trace();
    low = value - nudge;
    high = value + nudge;
  }
  const auto end_for = [&](double input) {
    FlightState start = specimen.vessel;
    input_of(start.helm, column) = input;
    return step_once(specimen, std::move(start));
  };
  return slope_between(end_for(low), end_for(high), high - low);
}

StepJacobian jacobian_of(const Specimen& specimen) {
  const StepEnd end = step_once(specimen, specimen.vessel);
  StepJacobian jacobian{
      .next_state = end.state, .next_attitude = end.attitude, .next_spin = end.spin};
  const auto fill = [](auto& matrix, std::size_t column, const StateChange& slope) {
    for (std::size_t row = 0; row < slope.size(); ++row) matrix[row][column] = slope[row];
  };
  for (std::size_t column = 0; column < StepJacobian::states; ++column)
    fill(jacobian.a, column, state_column(specimen, column));
  const MassProperties mass = mass_properties(specimen.vessel.craft);
  for (std::size_t column = 0; column < StepJacobian::inputs; ++column)
    fill(jacobian.b, column, input_column(specimen, mass, column));
  return jacobian;
}

}  // namespace

Result<MassProperties> mass_properties(const World& world, VesselId id) {
  const WorldState& state = WorldAccess::state(world);
  if (auto error = check_has_parts(state, id)) return *error;
  return Flight(flight_state_of(state, id)).mass_properties();
}

Result<Air> air_at(const World& world, BodyId body, const SurfacePoint& point) {
  const System& system = world.system();
  if (!system.contains(body)) return Error{"there is no such body"};
  if (!(std::abs(point.latitude) <= pi / 2 && std::abs(point.longitude) <= 1e6)) {
    return Error{fmt::format("there is no place at latitude {:g}, longitude {:g}",
                             to_degrees(point.latitude), to_degrees(point.longitude))};
  }
  if (!(point.altitude > -system[body].radius))
    return Error{"an altitude must be above the body's centre"};
  const Atmosphere& atmosphere = system[body].atmosphere;
  if (atmosphere.depth == 0 || point.altitude >= atmosphere.depth) return Air{};
  const Vec3 position = system[body].surface_state(point, world.time()).position;
  return atmosphere.air_at(point.altitude, system.climate_at(body, position, world.time()));
}

Result<Forces> forces_on(const World& world, VesselId id, const OperatingPoint& point) {
  return catch_refusal([&] {
    Specimen specimen = specimen_of(WorldAccess::state(world), id, point);
    return Flight(std::move(specimen.vessel)).read_forces(specimen.around);
  });
}

Result<StepJacobian> step_jacobian(const World& world, VesselId id, const OperatingPoint& point) {
  return catch_refusal([&] {
    Specimen specimen = specimen_of(WorldAccess::state(world), id, point);
    FlightState& vessel = specimen.vessel;
    refuse_contact(vessel.touch != Touch::nothing);
    vessel.helm.controls.hold = Hold::off;
    if (point.is_settled) settle_actuators(vessel);
    // A step foresees its airspeed by the last one's acceleration, which another point never had.
    if (point.position || point.velocity || point.attitude)
      vessel.acceleration = Flight(vessel).read_forces(specimen.around).acceleration;
    return jacobian_of(specimen);
  });
}

}  // namespace periapse
