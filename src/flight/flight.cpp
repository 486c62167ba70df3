// A flight's parts and what is derived from them. Its motion is in flight_step.cpp.
#include "flight/flight.hpp"

#include <algorithm>
#include <utility>

#include "celestial/spin.hpp"
#include "flight/over_ground.hpp"
#include "flight/rigid_motion.hpp"
#include "modules/kind.hpp"

namespace periapse {
namespace {

constexpr int slow_steps_per_second = 10;

std::vector<bool> either(std::vector<bool> own, const std::vector<bool>& stowed) {
  for (std::size_t i = 0; i < std::min(own.size(), stowed.size()); ++i)
    own[i] = own[i] || stowed[i];
  return own;
}

/// Bounds on d(force)/d(velocity), over the density times the speed.
MassProperties slope_areas(const Surfaces& surfaces) {
  constexpr double wing_slope = 0.5;  // half the lift curve's, at the Mach numbers where it matters
  MassProperties areas;
  for (const Hull& hull : surfaces.hulls)
    areas += {2 * std::ranges::max(hull.drag_areas(1)), hull.centre_of_pressure, {}};
  for (const Panel& panel : surfaces.panels)
    areas += {wing_slope * panel.lift_area + panel.drag_area, panel.position, {}};
  return areas;
}

}  // namespace

Flight::AirModel::AirModel(const Craft& craft, const std::vector<bool>& shielded)
    : airframe(craft, shielded),
      flaps(craft, airframe),
      heating(craft, airframe.surfaces(), shielded),
      areas(slope_areas(airframe.surfaces())) {}

Flight::Flight(FlightState state)
    : state_(std::move(state)),
      axes_(state_.craft.parts[state_.craft.control].pose.rotation.inverse()),
      mass_table_(state_.craft),
      propulsion_(state_),
      shielding_(state_.craft),
      shielded_(either(shielding_.shielded(), state_.stowed)),
      power_(state_.craft, shielded_, axes_),
      middle_(state_.craft.parts[state_.craft.parts.size() / 2].pose.position),
      middle_reach_(reach_of(state_.craft, middle_)) {
  for (PartIndex i = 0; i < state_.craft.parts.size(); ++i) {
    if (state_.craft.parts[i].state<DockingPort>().is_parting) spent_ports_.push_back(i);
  }
  list_stepped_modules();
  weigh();
}

void Flight::list_stepped_modules() {
  stepped_.clear();
  for (PartIndex i = 0; i < state_.craft.parts.size(); ++i) {
    const Part& part = state_.craft.parts[i];
    for (ModuleIndex place = 0; place < part.modules.size(); ++place) {
      const auto needs_step = behaviour_of(part, place).needs_step;
      if (needs_step != nullptr && needs_step(part, place)) stepped_.emplace_back(i, place);
    }
  }
}

void Flight::step_modules(Conditions conditions) {
  bool has_moved = false;
  for (const auto& [index, place] : stepped_) {
    Part& part = state_.craft.parts[index];
    const Behaviour& kind = behaviour_of(part, place);
    if (!kind.needs_step(part, place)) continue;
    const double before = part.deployment();
    conditions.is_shielded = shielded_[index];
    kind.step(part, place, conditions);
    has_moved = has_moved || part.deployment() != before;
  }
  if (has_moved) refresh_shape();
}

void Flight::refresh(StaleSet stale) {
  if (stale.has(Stale::shape)) refresh_shape();
  if (stale.has(Stale::motion)) list_stepped_modules();
  if (stale.has(Stale::power)) power_.recount(state_.craft, shielded_);
  if (stale.has(Stale::tanks)) {
    propulsion_.take_stock();
    follow_centre();
  }
  const Balance balance{mass_.centre, axes_.matrix()};
  if (stale.has(Stale::flaps) && air_model_) {
    air_model_->flaps = Flaps(state_.craft, air_model_->airframe);
    air_model_->flaps.balance(balance, air_model_->airframe);
  }
  if (stale.has(Stale::ignition)) propulsion_.set_budgets();
  if (stale.has(Stale::actuators) || stale.has(Stale::ignition)) {
    propulsion_.retune_engines();
    propulsion_.balance_engines(balance);
  }
  if (stale.has(Stale::thrusters)) propulsion_.balance_thrusters(balance);
}

Flight::AirModel& Flight::air_model() {
  if (air_model_) return *air_model_;
  AirModel& built = air_model_.emplace(state_.craft, shielded_);
  weigh();
  return built;
}

void Flight::refresh_shape() {
  ++shape_revision_;
  shielding_.refresh(state_.craft);
  shielded_ = either(shielding_.shielded(), state_.stowed);
  power_ = Power(state_.craft, shielded_, axes_);
  air_model_.reset();
  touchdown_.reset();
}

void Flight::set_stowed(std::vector<bool> stowed) {
  if (stowed == state_.stowed) return;
  state_.stowed = std::move(stowed);
  refresh_shape();
}

void Flight::weigh() {
  mass_ = mass_table_.total(state_.craft);
  inverse_inertia_ = inverse_of(mass_.inertia);
  const Mat3 to_axes = axes_.matrix();
  const Mat3 inertia = to_axes * mass_.inertia * to_axes.transposed();
  axis_inertia_ = {inertia.x.x, inertia.y.y, inertia.z.z};
  balance_actuators();
  if (!air_model_) return;
  const MassProperties& areas = air_model_->areas;
  const Vec3 arm = areas.centre - mass_.centre;
  const Mat3 moments = areas.inertia + point_inertia(arm) * areas.mass;
  mobility_ = areas.mass / mass_.mass + (inverse_inertia_ * moments).trace() / 2;
  turnability_ =
      areas.mass * length(arm) / std::max({axis_inertia_.x, axis_inertia_.y, axis_inertia_.z});
}

void Flight::balance_actuators() {
  const Balance balance{mass_.centre, axes_.matrix()};
  propulsion_.balance_engines(balance);
  propulsion_.balance_thrusters(balance);
  if (air_model_) air_model_->flaps.balance(balance, air_model_->airframe);
}

void Flight::follow_centre() {
  const Vec3 before = mass_.centre;
  weigh();
  shift_centre(state_, mass_.centre - before);
}

const FlightState& Flight::settled_state() {
  propulsion_.settle();
  follow_centre();
  return state_;
}

void Flight::look_around(const Surroundings& around, Tick tick) {
  const Time time = around.grid.time_of(tick);
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  if (body.atmosphere.depth > 0)
    state_.warming = body.atmosphere.warming(around.system.climate_at(body.id, position, time));
  state_.density = body.atmosphere.air_at(length(position) - body.radius, state_.warming).density;
  if (power_.has_panels()) state_.sunlight = sunlight_at(around.system, body, position, time);
}

bool Flight::is_slow_step(const Grid& grid, Tick tick) const {
  return (tick + state_.id.value) % std::max(1, grid.steps_per_second / slow_steps_per_second) == 0;
}

void Flight::take_slow_step(const Surroundings& around, Time time) {
  const double duration = std::exchange(state_.slow_time, 0);
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  const Vec3 airspeed = state_.attitude.inverse() * velocity_over_ground(body, state_.state);
  const Ambient ambient = ambient_of(body, length(position) - body.radius, airspeed);
  if (ambient.air.density > 0) {
    air_model().heating.warm(state_.craft, ambient.air, airspeed, duration, outcome_.burned);
  } else {
    cool(state_.craft, duration);
  }
  if (!stepped_.empty()) {
    step_modules({duration, ambient.air.pressure, instruments(around, time).height,
                  shock_temperature(length(airspeed), ambient.mach),
                  state_.touch != Touch::nothing && length(airspeed) < 1});
  }
  power_.settle(state_.craft, state_.power, state_.sunlight, duration);
  propulsion_.settle();
  follow_centre();
}

bool Flight::is_busy() const {
  const Controls& controls = state_.helm.controls;
  const auto moves = [&](const auto& stepped) {
    const Part& part = state_.craft.parts[stepped.first];
    const auto is_busy = behaviour_of(part, stepped.second).is_busy;
    return is_busy != nullptr && is_busy(part, stepped.second);
  };
  const bool trims = is_trimmed_to_turn(state_) && times(controls.trim, state_.authority) != Vec3{};
  return trims || controls.keep_flying || controls.rotation != Vec3{} ||
         controls.wheel_throttle != 0 || propulsion_.is_active() ||
         std::ranges::any_of(stepped_, moves);
}

Ambient Flight::ambient_of(const Body& body, double altitude, Vec3 airspeed) const {
  const Air air = body.atmosphere.air_at(altitude, state_.warming);
  if (air.density == 0) return {};
  return {air, length(airspeed) / air.speed_of_sound, std::max(0.0, (axes_ * airspeed).z),
          body.atmosphere.has_oxygen};
}

Pose Flight::pose() const {
  return {state_.state.position - state_.attitude * mass_.centre, state_.attitude};
}

Instruments Flight::instruments(const Surroundings& around, Time time) const {
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  const double altitude = length(position) - body.radius;
  const Vec3 over_ground = velocity_over_ground(body, state_.state);
  const Ambient ambient = ambient_of(body, altitude, state_.attitude.inverse() * over_ground);
  const Propulsion::Output output = propulsion_.at_full_throttle(ambient);
  const double ground =
      around.reliefs[body.id.index()].at(to_body_fixed(body, time) * position).height;
  const Rotation from_axes = state_.attitude * axes_.inverse();
  const Vec3 authority =
      state_.authority == Vec3{} ? power_.wheel_torque() * state_.power.share : state_.authority;
  return {
      .mass = mass(),
      .air = ambient.air,
      .mach = ambient.mach,
      .dynamic_pressure = ambient.air.density * dot(over_ground, over_ground) / 2,
      .surface_velocity = over_ground,
      .felt_acceleration = state_.acceleration - gravity_at(body, position),
      .height = altitude - (body.terrain.has_ocean ? std::max(ground, 0.0) : ground),
      .nose = from_axes * Vec3{0, 0, 1},
      .roof = from_axes * Vec3{0, -1, 0},
      .thrust = state_.thrust,
      .available_thrust = state_.attitude * output.thrust,
      .available_flow = output.flow,
      .agility = times(authority, {1 / axis_inertia_.x, 1 / axis_inertia_.y, 1 / axis_inertia_.z}),
      .delta_v_spent = state_.helm.delta_v_spent,
      .heat = heat_of(state_.craft),
      .charge = power_.stored(state_.craft),
      .is_stepping = true};
}

ActuatorReadings Flight::read_actuators(const Body& body) const {
  const Vec3 position = state_.state.position;
  const Vec3 over_ground = velocity_over_ground(body, state_.state);
  FlightState trial = state_;
  for (Part& part : trial.craft.parts) part.set(Engine::kind_name, "ignited", 1);
  trial.burned.clear();
  Propulsion propulsion(trial);
  const Balance balance{mass_.centre, axes_.matrix()};
  propulsion.balance_engines(balance);
  propulsion.balance_thrusters(balance);
  const Ambient ambient =
      ambient_of(body, length(position) - body.radius, state_.attitude.inverse() * over_ground);
  ActuatorReadings readings = propulsion.read(ambient, state_.craft);
  readings.wheel_torque = power_.wheel_torque() * state_.power.share;
  const double forward = (axes_ * state_.attitude.inverse() * over_ground).z;
  if (air_model_)
    readings.surface_torque =
        air_model_->flaps.authority(ambient.air.density * forward * forward / 2, ambient.mach);
  return readings;
}

}  // namespace periapse
