// A flight's parts and what is derived from them. Its motion is in flight_step.cpp.
#include "flight/flight.hpp"

#include <algorithm>
#include <utility>

#include "celestial/spin.hpp"
#include "flight/over_ground.hpp"
#include "flight/rigid_motion.hpp"
#include "modules/kind.hpp"
#include "vessel/tracks.hpp"

namespace periapse {
namespace {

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

Flight::AirModel::AirModel(Craft& craft, const std::vector<bool>& shielded,
                           const std::vector<bool>& is_carried)
    : airframe(craft, shielded, is_carried),
      flaps(craft, airframe),
      heating(craft, airframe.surfaces(), shielded),
      areas(slope_areas(airframe.surfaces())),
      carried(craft, airframe.surfaces()) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (!shielded[i] && is_exposed_appendage(craft.parts[i])) appendages.push_back(i);
  }
}

Flight::Flight(FlightState state)
    : state_(std::move(state)),
      axes_(state_.craft.parts[state_.craft.control].pose.rotation.inverse()),
      mass_table_(state_.craft),
      propulsion_(state_),
      shielding_(state_.craft),
      shielded_(either(shielding_.shielded(), state_.stowed)),
      power_(state_.craft, shielded_, axes_),
      track_owners_(parts_with_tracks(state_.craft)),
      middle_(state_.craft.parts[state_.craft.parts.size() / 2].pose.position),
      middle_reach_(reach_of(state_.craft, middle_)) {
  for (PartIndex i = 0; i < state_.craft.parts.size(); ++i) {
    if (state_.craft.parts[i].state<DockingPort>().is_parting) spent_ports_.push_back(i);
  }
  plant_.to_axes = axes_.matrix();
  list_stepped_modules();
  weigh();
  refresh_drives();
}

void Flight::refresh(StaleSet stale) {
  if (stale.is_empty()) return;
  if (stale.has(Stale::shape)) refresh_shape();
  if (stale.has(Stale::motion)) {
    list_stepped_modules();
    refresh_drives();
  }
  if (stale.has(Stale::power)) power_.recount(state_.craft, shielded_);
  if (stale.has(Stale::tanks)) {
    propulsion_.take_stock();
    power_.rebuild(state_.craft, shielded_, std::nullopt);
    follow_centre();
  }
  const Balance balance{mass_.centre, plant_.to_axes};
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

Flight::AirModel& Flight::build_air_model() {
  std::vector<bool> is_carried(drives_ ? state_.craft.parts.size() : 0);
  for (PartIndex i = 0; drives_ && i < is_carried.size(); ++i)
    is_carried[i] = drives_->linkage().body_of(i) > 0;
  AirModel& built = air_model_.emplace(state_.craft, shielded_, is_carried);
  weigh();
  return built;
}

void Flight::refresh_shape() {
  ++shape_revision_;
  shielding_.refresh(state_.craft);
  shielded_ = either(shielding_.shielded(), state_.stowed);
  power_.recount(state_.craft, shielded_);
  air_model_.reset();
  touchdown_.reset();
  conduction_.reset();
  if (!propulsion_.has_reversers()) return;
  propulsion_.follow_parts();
  balance_actuators();
}

void Flight::set_stowed(std::vector<bool> stowed) {
  if (stowed == state_.stowed) return;
  state_.stowed = std::move(stowed);
  refresh_shape();
}

void Flight::weigh() {
  mass_ = mass_table_.total();
  reach_ = middle_reach_ + length(mass_.centre - middle_);
  plant_.inertia = mass_.inertia;
  plant_.inverse_inertia = inverse_of(mass_.inertia);
  const Mat3 axes = plant_.to_axes.transposed();
  const auto moment_about = [&](Vec3 axis) { return dot(axis, mass_.inertia * axis); };
  const Vec3 moments{moment_about(axes.x), moment_about(axes.y), moment_about(axes.z)};
  plant_.axis_inertia = moments;
  plant_.inverse_axis_inertia = {1 / moments.x, 1 / moments.y, 1 / moments.z};
  balance_actuators();
  if (drives_) drives_->weigh(mass_);
  if (!air_model_) return;
  const MassProperties& areas = air_model_->areas;
  const Vec3 arm = areas.centre - mass_.centre;
  const Mat3 spread = areas.inertia + point_inertia(arm) * areas.mass;
  plant_.mobility = areas.mass / mass_.mass + (plant_.inverse_inertia * spread).trace() / 2;
  plant_.turnability = areas.mass * length(arm) / std::max({moments.x, moments.y, moments.z});
}

void Flight::balance_actuators() {
  const Balance balance{mass_.centre, plant_.to_axes};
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

bool Flight::is_busy() const {
  const Controls& controls = state_.helm.controls;
  const auto moves = [&](const auto& stepped) {
    const Part& part = state_.craft.parts[stepped.first];
    const auto is_busy = behaviour_of(part, stepped.second).is_busy;
    return is_busy != nullptr && is_busy(part, stepped.second);
  };
  const auto has_sequence_to_play = [&](PartIndex owner) {
    return has_busy_module(state_.craft.parts[owner]);
  };
  const bool trims = is_trimmed_to_turn(state_) && times(controls.trim, state_.authority) != Vec3{};
  const bool is_assisted = controls.hold == Hold::off && controls.assist != Vec3{};
  return trims || is_assisted || state_.helm.is_pushed() || controls.keep_flying ||
         controls.rotation != Vec3{} || controls.wheel_throttle != 0 || propulsion_.is_active() ||
         std::ranges::any_of(stepped_, moves) || (drives_ && drives_->is_braking()) ||
         std::ranges::any_of(track_owners_, has_sequence_to_play) ||
         has_track_to_follow(state_.craft, track_owners_, controls);
}

Ambient Flight::ambient_in(const Body& body, const Air& air, Vec3 airspeed) const {
  if (air.density == 0) return {};
  return {air, length(airspeed) / air.speed_of_sound, std::max(0.0, (plant_.to_axes * airspeed).z),
          body.atmosphere.has_oxygen};
}

Ambient Flight::ambient_of(const Body& body, double altitude, Vec3 airspeed) const {
  return ambient_in(body, body.atmosphere.air_at(altitude, state_.warming), airspeed);
}

Ambient Flight::read_air(const Body& body, double altitude, Vec3 airspeed) {
  if (!air_column_ || !air_column_->is_of(body.atmosphere)) air_column_.emplace(body.atmosphere);
  return ambient_in(body, air_column_->at(altitude, state_.warming), airspeed);
}

Pose Flight::pose() const {
  return {state_.state.position - state_.attitude * mass_.centre, state_.attitude};
}

double Flight::height_above_surface(const Surroundings& around, Time time) const {
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  const double ground =
      around.reliefs[body.id.index()].at(to_body_fixed(body, time) * position).height;
  return length(position) - body.radius - (body.terrain.has_ocean ? std::max(ground, 0.0) : ground);
}

Instruments Flight::instruments(const Surroundings& around, Time time) const {
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  const double altitude = length(position) - body.radius;
  const Vec3 over_ground = velocity_over_ground(body, state_.state);
  const Ambient ambient = ambient_of(body, altitude, state_.attitude.inverse() * over_ground);
  const Propulsion::Output output = propulsion_.at_full_throttle(ambient);
  const Rotation from_axes = state_.attitude * axes_.inverse();
  const Vec3 authority =
      state_.authority == Vec3{} ? power_.wheel_torque() * state_.power.share : state_.authority;
  return {.mass = mass(),
          .air = ambient.air,
          .mach = ambient.mach,
          .dynamic_pressure = ambient.air.density * dot(over_ground, over_ground) / 2,
          .surface_velocity = over_ground,
          .felt_acceleration = state_.acceleration + state_.ground_acceleration + state_.venting -
                               gravity_at(body, position),
          .height = height_above_surface(around, time),
          .nose = from_axes * Vec3{0, 0, 1},
          .roof = from_axes * Vec3{0, -1, 0},
          .thrust = state_.thrust,
          .available_thrust = state_.attitude * output.thrust,
          .available_flow = output.flow,
          .agility = times(authority, plant_.inverse_axis_inertia),
          .delta_v_spent = state_.helm.delta_v_spent,
          .heat = heat_of(state_.craft),
          .charge = power_.stored(state_.craft),
          .is_stepping = true,
          .shock_temperature = ambient.air.density > 0
                                   ? shock_temperature(state_.craft.physics->convection,
                                                       length(over_ground), ambient.mach)
                                   : 0,
          .inertia = plant_.axis_inertia};
}

ActuatorReadings Flight::read_actuators(const Body& body) const {
  const Vec3 position = state_.state.position;
  const Vec3 over_ground = velocity_over_ground(body, state_.state);
  FlightState trial = state_;
  for (Part& part : trial.craft.parts) part.set(Engine::kind_name, "ignited", 1);
  trial.burned.clear();
  Propulsion propulsion(trial);
  const Balance balance{mass_.centre, plant_.to_axes};
  propulsion.balance_engines(balance);
  propulsion.balance_thrusters(balance);
  const Ambient ambient =
      ambient_of(body, length(position) - body.radius, state_.attitude.inverse() * over_ground);
  ActuatorReadings readings = propulsion.read(ambient, state_.craft);
  readings.wheel_torque = power_.wheel_torque() * state_.power.share;
  propulsion_.note_thrusts(readings.nozzles);
  if (!air_model_) return readings;
  const double forward = (axes_ * state_.attitude.inverse() * over_ground).z;
  const double pressure = ambient.air.density * forward * forward / 2;
  readings.flaps = air_model_->flaps.read(air_model_->airframe, pressure, ambient.mach);
  for (const FlapReading& flap : readings.flaps) readings.surface_torque += flap.torque;
  return readings;
}

}  // namespace periapse
