// One step of a flight. Its formulas are in the -inl.hpp files, which a pack of flights shares.
#include <algorithm>

#include "celestial/influence.hpp"
#include "celestial/spin.hpp"
#include "flight/actuators-inl.hpp"
#include "flight/attitude_control-inl.hpp"
#include "flight/flight.hpp"
#include "flight/floor.hpp"
#include "flight/over_ground.hpp"
#include "flight/rigid_motion.hpp"

namespace periapse {
namespace {

namespace formulas = HWY_NAMESPACE;

constexpr int most_substeps = 16;

constexpr double settled_angle = 0.003;       // rad
constexpr double settled_spin = 0.001;        // rad/s
constexpr double still_speed = 0.02;          // m/s; it rests after a second below this,
constexpr double idle_speed = 0.3;            // or after a minute below this
constexpr double liftoff_time = 1;            // s aloft; anything shorter is a bounce
constexpr double buried_depth = 10;           // m; what is placed deeper is not dug out
constexpr double exhaust_temperature = 2500;  // K
constexpr double scorching_rate = 0.5;        // 1/s, at an engine's mouth

formulas::Planet<double> planet_of(const Body& body) { return {body.mu, angular_velocity(body).z}; }

Outcome::Next wreck_at(FlightState& flight, const State& last, const Rotation& attitude) {
  flight.state = last;
  flight.attitude = attitude;
  flight.spin = flight.acceleration = {};
  return Outcome::Next::wreck;
}

}  // namespace

double Flight::substeps_wanted(const Body& body, double duration) const {
  double rate = formulas::stiffness_of(state_, plant_, angular_velocity(body).z);
  if (drives_ && state_.density > 0) rate = std::max(rate, 2 * drives_->fastest_turn());
  return rate * duration;
}

void Flight::clear_outcome() {
  outcome_.next = Outcome::Next::flight;
  outcome_.events.clear();
  outcome_.broken.clear();
  outcome_.burned.clear();
  outcome_.has_collided = false;
}

void Flight::apply_interaction(double duration) {
  is_borne_ = interaction_ && interaction_->is_borne;
  if (!interaction_) return;
  outcome_.has_collided = !interaction_->broken.empty();
  if (!state_.is_anchored) {
    state_.state.velocity += interaction_->change.linear;
    state_.spin += state_.attitude.inverse() * interaction_->change.angular;
  }
  state_.helm.touching_until = std::max(state_.helm.touching_until, interaction_->touching_until);
  outcome_.broken = interaction_->broken;
  for (const auto& [index, intensity] : interaction_->scorched) {
    Part& part = state_.craft.parts[index];
    part.temperature += std::max(0.0, exhaust_temperature - part.temperature) *
                        std::min(1.0, scorching_rate * intensity * duration);
    if (part.temperature > part.type->maximum_temperature) outcome_.burned.push_back(index);
  }
  interaction_.reset();
}

void Flight::step(const Surroundings& around, Tick tick) {
  clear_outcome();
  const Body& body = around.system[state_.body];
  const double duration = around.grid.step();
  const double radius = length(state_.state.position);
  apply_interaction(duration);
  if (state_.density > 0) air_model();

  const Time start = around.grid.time_of(tick);
  if (const double wanted = substeps_wanted(body, duration); wanted > 1) {
    const auto count = static_cast<int>(std::min<double>(std::ceil(wanted), most_substeps));
    // What is lighter still feels only as much air as can be integrated.
    const double air_share = std::min(1.0, most_substeps / wanted);
    for (int i = 0; i < count && outcome_.next != Outcome::Next::wreck; ++i)
      integrate(around, start + duration * i / count, duration / count, air_share);
  } else {
    integrate(around, start, duration, 1);
  }
  finish_step(around, tick, radius);
}

void Flight::finish_step(const Surroundings& around, Tick tick, double radius_before) {
  const double duration = around.grid.step();
  const Time time = around.grid.time_of(tick + 1);
  state_.slow_time += duration;
  state_.heat_time += duration;
  if (outcome_.next == Outcome::Next::wreck) return;
  if (!outcome_.broken.empty()) break_struck_appendages(time);
  keep_up(around, tick + 1);
  if (around.cheats.no_heat_damage) outcome_.burned.clear();
  if (drives_) refresh_drives();
  cross_boundaries(around, time, radius_before);
  choose_next(around, time, duration);
}

Flight::Wind Flight::meet_wind(const Ambient& ambient, Vec3 airspeed, Vec3 air_spin) {
  const double density = ambient.air.density;
  const double forward = (plant_.to_axes * airspeed).z;
  return {{airspeed, density, ambient.mach, air_spin},
          air_model().flaps.authority(density * forward * forward / 2, ambient.mach),
          forward < 0};
}

Load Flight::feel_wind(const Wind& wind, Vec3 input, Vec3& flap_input, Vec3& commanded,
                       double duration) {
  AirModel& outside = air_model();
  flap_input += clamp_each(input - flap_input, outside.flaps.rate() * duration);
  outside.flaps.deflect(wind.is_from_behind ? -flap_input : flap_input, outside.airframe);
  commanded += times(wind.authority, flap_input);
  return outside.airframe.load(wind.flow, mass_.centre);
}

/// Works every actuator, and returns their load. That of the air is left in `air_load_`.
Load Flight::control_and_load(const Surroundings& around, const Ambient& ambient, Vec3 airspeed,
                              Vec3 air_spin, double duration) {
  const double density = ambient.air.density;
  const Vec3 wheels = power_.wheel_torque() * state_.power.share;
  const Vec3 prompt = wheels + propulsion_.throttle(ambient, duration);
  const Wind wind = density > 0 ? meet_wind(ambient, airspeed, air_spin) : Wind{};
  Vec3 direct = prompt;  // all but the control surfaces, which lag
  if (drives_ && density > 0) {
    const Drives& drives = *drives_;
    direct += air_model().carried.meet(state_.craft, drives.linkage(), drives.twists(),
                                       {airspeed - drives.drift(), density, ambient.mach, air_spin},
                                       ambient.air.speed_of_sound, {mass_.centre, axes_.inverse()});
  }
  state_.authority = direct + wind.authority;
  const auto [input, steering] = formulas::choose_inputs(
      state_, plant_, planet_of(around.system[state_.body]), prompt, duration);
  steering_ = steering;

  Load load = propulsion_.burn(input, duration, around.cheats.infinite_propellant);
  formulas::add_wheels(state_, plant_, wheels, power_.wheel_rate(), input, load, duration);
  commanded_torque_ = times(direct, input);
  if (density == 0) return load;

  air_load_ = feel_wind(wind, input, state_.flap_input, commanded_torque_, duration);
  if (!drives_) return load;
  Drives& drives = *drives_;
  air_model().carried.add_loads(state_.craft, drives.linkage(), input, drives.loads());
  for (const Load& own : drives.loads()) load += own;
  return load;
}

void Flight::stand_clamped(const Body& body, const Substep& step, const Load& load) {
  const Vec3 body_spin = angular_velocity(body);
  const Vec3 centre = mass_.centre;
  state_.touch = Touch::ground;
  if (drives_) {
    Drives& drives = *drives_;
    drive_servos(drives, body, load, step.duration);
    move_servos(drives, step.duration);
  }
  const Rotation turn = Rotation::about(body_spin * step.duration);
  const Vec3 place = turn * (step.state.position + step.attitude * (mass_.centre - centre));
  state_.state = {place, cross(body_spin, place)};
  state_.attitude = (turn * step.attitude).normalized();
  state_.spin = state_.attitude.inverse() * body_spin;
}

/// `PackStepper::integrate` must do the same, in the same order.
void Flight::integrate(const Surroundings& around, Time time, double duration, double air_share) {
  const Body& body = around.system[state_.body];
  const double day_rate = angular_velocity(body).z;
  const Substep step{time, duration, state_.state, state_.attitude};
  const Vec3 spin_before = state_.spin;
  const double mass_before = mass();

  const formulas::Midstep<double> middle(state_, duration);
  const Vec3 airspeed = middle.airspeed(state_, day_rate, duration);
  const Ambient ambient = read_air(body, middle.radius - body.radius, airspeed);
  state_.density = ambient.air.density;
  air_load_ = {};
  Load load =
      control_and_load(around, ambient, airspeed, middle.air_spin(state_, day_rate), duration);
  if (state_.density > 0) load += {air_load_.force * air_share, air_load_.torque * air_share};

  const double mass_after = propulsion_.has_settled() ? mass_table_.total().mass : mass();
  const double inverse_mass = formulas::spend_mass(state_, mass_before, mass_after, duration);
  if (state_.is_anchored) {
    stand_clamped(body, step, load);
  } else {
    formulas::kick(state_, middle, body.mu, load.force * inverse_mass, duration);
    if (drives_) {
      turn_with_servos(*drives_, around, step, load);
    } else {
      formulas::rotate<double>(state_, plant_, load.torque, duration);
      if (is_possible(state_)) meet_surface(around, step);
    }
  }
  if (!is_possible(state_)) {
    outcome_.next = wreck_at(state_, step.state, step.attitude);
    return;
  }
  formulas::observe<double>(state_, plant_, spin_before, commanded_torque_, duration);
  if (state_.is_anchored) state_.disturbance = {};
  if (propulsion_.has_settled()) follow_centre();
}

/// If anything pushes back, the step is taken again in the frame that turns with the ground, where
/// standing still is exact. Returns whether that was so.
bool Flight::meet_surface(const Surroundings& around, const Substep& step) {
  const auto& [time, duration, before, attitude_before] = step;
  state_.touch = is_borne_ ? Touch::ground : Touch::nothing;
  state_.ground_acceleration = {};
  const Body& body = around.system[state_.body];
  const Relief& relief = around.reliefs[body.id.index()];
  const double altitude = length(before.position) - body.radius;
  // Twice the reach allows for a slope of 60 degrees.
  const double margin = 2 * reach() + length(state_.state.velocity) * duration;
  if (!body.terrain.is_solid) {
    if (altitude < 0) outcome_.next = Outcome::Next::wreck;
    return false;
  }
  if (altitude > relief.highest() + margin) return false;
  if (altitude > margin &&
      headroom_.is_ground_below(body, relief, before.position, time, altitude - margin - 1))
    return false;
  const Rotation to_fixed = to_body_fixed(body, time);
  const Vec3 place = to_fixed * before.position;
  const double ground = relief.at(place).height;
  if (altitude > std::max(ground, 0.0) + margin) return false;
  if (altitude < ground - margin - buried_depth) {
    outcome_.next = Outcome::Next::wreck;
    return false;
  }

  const Vec3 body_spin = angular_velocity(body);
  const Rotation turn = Rotation::about(body_spin * duration);
  const Rotation to_craft = attitude_before.inverse();
  const Vec3 over_ground = turn.inverse() * velocity_over_ground(body, state_.state);
  const Vec3 drift = drives_ ? drives_->drift() : Vec3{};
  const Arrival arrival{
      state_,
      mass_,
      body,
      relief,
      Pose{{}, to_fixed} * Pose{before.position - attitude_before * mass_.centre, attitude_before},
      {to_craft * over_ground - drift, state_.spin - to_craft * body_spin},
      std::clamp(steering_, -1.0, 1.0),
      duration,
      reach(),
      drives_ ? &*drives_ : nullptr,
      around.cheats.no_crash_damage};
  const Reaction reaction =
      (touchdown_ ? *touchdown_ : touchdown_.emplace(state_.craft)).react(arrival, outcome_.broken);
  if (reaction.is_wrecked) outcome_.next = Outcome::Next::wreck;
  if (reaction.is_wrecked || reaction.touch == Touch::nothing) return false;

  state_.touch = reaction.touch;
  if (drives_)
    drives_->bear(touchdown_->supports(),
                  to_craft * gravity_at(body, before.position) * mass_.mass);
  const Vec3 linear = reaction.velocities.linear + drift;
  const Vec3 angular = reaction.velocities.angular;
  const Vec3 position = turn * (before.position + attitude_before * linear * duration);
  state_.state = {position, turn * (attitude_before * linear) + cross(body_spin, position)};
  state_.attitude = (turn * attitude_before * cayley(angular * duration)).normalized();
  state_.spin = angular + state_.attitude.inverse() * body_spin;
  state_.acceleration = {};
  state_.ground_acceleration =
      (attitude_before * linear - velocity_over_ground(body, before)) / duration;
  return true;
}

void Flight::cross_boundaries(const Surroundings& around, Time time, double radius_before) {
  const Body& body = around.system[state_.body];
  const double radius = length(state_.state.position);
  const auto report = [&](EventKind kind, BodyId where) {
    outcome_.events.push_back({time, kind, state_.id, where});
  };
  const double top = body.top_of_air();
  if (body.atmosphere.depth > 0 && radius < top && radius_before >= top)
    report(EventKind::atmosphere_entry, body.id);
  if (body.parent && radius > body.soi_radius && radius > exit_radius(body)) {
    report(EventKind::soi_exit, body.id);
    state_.state = state_.state + body.orbit.state_at(time);
    state_.body = body.parent;
    return;
  }
  if (radius < body.nearest_sphere) return;
  for (const BodyId id : body.children) {
    const Body& child = around.system[id];
    if (radius < child.orbit.periapsis() - child.soi_radius ||
        radius > child.orbit.apoapsis() + child.soi_radius)
      continue;
    const State relative = state_.state - child.orbit.state_at(time);
    if (length(relative.position) >= child.soi_radius) continue;
    report(EventKind::soi_entry, id);
    state_.state = relative;
    state_.body = id;
    return;
  }
}

/// A hold with nothing to turn by has nothing to wait for.
bool Flight::has_settled_attitude(const Body& body) const {
  if (state_.helm.controls.hold == Hold::off || state_.authority == Vec3{}) return true;
  const auto error = formulas::attitude_error(state_, plant_, planet_of(body));
  return length(error.turn) < settled_angle && length(error.spin) < settled_spin;
}

void Flight::choose_next(const Surroundings& around, Time time, double duration) {
  const Body& body = around.system[state_.body];
  if (state_.touch == Touch::nothing) {
    state_.still_time = 0;
    state_.aloft_time += duration;
    if (state_.aloft_time >= liftoff_time) state_.idle_time = 0;
    if (!state_.helm.has_flown && state_.aloft_time >= liftoff_time) {
      state_.helm.has_flown = true;
      outcome_.events.push_back({time, EventKind::liftoff, state_.id, body.id});
    }
    if (state_.density == 0 && state_.thrust == 0 && !is_busy() && has_settled_attitude(body) &&
        can_coast(body, around.reliefs[body.id.index()], reach(), state_.state, time))
      outcome_.next = Outcome::Next::rails;
    return;
  }
  const Vec3 body_spin = angular_velocity(body);
  const double travel = length(velocity_over_ground(body, state_.state));
  const double speed =
      travel + length(state_.spin - state_.attitude.inverse() * body_spin) * reach() / 2;
  state_.aloft_time = 0;
  state_.still_time = speed < still_speed ? state_.still_time + duration : 0;
  // What is light may rattle where it lies for ever, so neither its spin nor a bounce counts.
  state_.idle_time = travel < idle_speed ? state_.idle_time + duration : 0;
  if ((state_.still_time >= 1 || state_.idle_time >= 60) && !is_busy())
    outcome_.next = Outcome::Next::rest;
}

}  // namespace periapse
