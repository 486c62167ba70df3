#include "flight/drives.hpp"

#include <algorithm>

#include "modules/kind.hpp"
#include "vessel/bearers.hpp"

namespace periapse {
namespace {

constexpr double friction_share = 0.002;  // of a servo's output, that resists it while it is free
constexpr double armature_share = 0.001;  // of a servo's mass, at an arm of a metre
constexpr double fastest_swing = 1000;    // rad/s or m/s
constexpr int most_sweeps = 50;

/// The power of a load, whose torque is about `centre`, on a motion.
double power_of(const Load& load, const Twist& twist, Vec3 centre) {
  return dot(load.torque, twist.angular) + dot(load.force, twist.at(centre));
}

Load momentum_of(const MassProperties& body, const Twist& twist, Vec3 centre) {
  const Vec3 linear = twist.at(body.centre) * body.mass;
  return {linear, body.inertia * twist.angular + cross(body.centre - centre, linear)};
}

/// The rate at which an axis that is fixed in a moving body changes.
Twist carried_by(const Twist& body, const Twist& axis) {
  return {cross(body.angular, axis.angular),
          cross(body.angular, axis.linear) + cross(body.linear, axis.angular)};
}

/// A battery that is not flat serves at once; anything else waits for the resource network.
double supply_of(const Servo& servo, const Servo::State& state, const Drives::Circumstances& now) {
  const auto is_at_hand = [&](const ResourceRate& input) {
    return input.resource == electric_charge && now.has_charge;
  };
  return std::ranges::all_of(servo.inputs, is_at_hand) ? 1 : state.supply;
}

}  // namespace

Drives::Drives(FlightState& flight)
    : flight_(flight), linkage_(flight.craft), loads_(linkage_.links().size() + 1) {
  for (const Linkage::Link& link : linkage_.links()) {
    Part& part = flight.craft.parts[link.part];
    motors_.push_back({&part.type->figures<Servo>(),
                       &part.state<Servo>(part.type->places<Servo>().front()),
                       armature_share * std::max(part.dry_mass, 1.0)});
  }
  matrix_.resize(motors_.size() * motors_.size());
}

void Drives::weigh(const MassProperties& whole) {
  const Craft& craft = flight_.craft;
  whole_ = whole;
  bodies_.assign(loads_.size(), {});
  const Bearers bearers(craft);
  for (PartIndex i = 0; i < craft.parts.size(); ++i)
    bodies_[linkage_.body_of(i)] += bearers.mass_of(i);
  std::vector<MassProperties> carried = bodies_;
  for (std::size_t i = motors_.size(); i-- > 0;) {
    motors_[i].axis = linkage_.axis(craft, i);
    motors_[i].momentum = momentum_of(carried[i + 1], motors_[i].axis, whole.centre);
    carried[linkage_.links()[i].parent] += carried[i + 1];
  }
  sum_motion();
}

void Drives::sum_motion() {
  twists_.assign(loads_.size(), {});
  drift_ = momentum_ = {};
  for (std::size_t i = 0; i < motors_.size(); ++i) {
    Motor& motor = motors_[i];
    motor.velocity = motor.state->velocity * motor.servo->unit();
    twists_[i + 1] = twists_[linkage_.links()[i].parent] + motor.axis * motor.velocity;
    drift_ += motor.momentum.force * (motor.velocity / whole_.mass);
    momentum_ += motor.momentum.torque * motor.velocity;
  }
}

double Drives::fastest_turn() const {
  return length(std::ranges::max(twists_, {}, [](const Twist& twist) {
                  return length(twist.angular);
                }).angular);
}

/// A free hull gives way, which takes its own mass and inertia out of the matrix. A servo that
/// bears on the ground must speed up the share of the vessel that it lifts.
void Drives::fill_mass_matrix(Vec3 gravity, bool is_grounded) {
  std::ranges::fill(matrix_, 0);
  for (std::size_t i = 0; i < motors_.size(); ++i) {
    const Load& own = motors_[i].momentum;
    for (std::size_t body = i + 1; body > 0; body = linkage_.links()[body - 1].parent)
      mass_at(i, body - 1) = mass_at(body - 1, i) =
          power_of(own, motors_[body - 1].axis, whole_.centre);
    mass_at(i, i) += motors_[i].armature;
    if (const double borne = motors_[i].state->ground_load; is_grounded && borne != 0)
      mass_at(i, i) += borne * borne / (whole_.mass * dot(gravity, gravity));
  }
  for (std::size_t i = 0; i < motors_.size() && !is_grounded; ++i) {
    const Load& own = motors_[i].momentum;
    const Vec3 recoil = whole_.inertia.solve(own.torque);
    for (std::size_t j = 0; j < motors_.size(); ++j)
      mass_at(i, j) -= dot(own.force, motors_[j].momentum.force) / whole_.mass +
                       dot(recoil, motors_[j].momentum.torque);
  }
}

/// Each body's load, less what its motion would take if no servo sped up, summed toward the hull.
/// On the ground the hull is taken to be held, and gravity then counts.
void Drives::find_pushes(const Circumstances& now, bool is_grounded) {
  const Twist hull{flight_.spin, cross(whole_.centre, flight_.spin)};
  loads_[0] = now.total;
  std::vector<Twist> biases(bodies_.size());
  for (std::size_t i = 0; i < motors_.size(); ++i) {
    const std::size_t parent = linkage_.links()[i].parent;
    biases[i + 1] =
        biases[parent] + carried_by(hull + twists_[parent], motors_[i].axis * motors_[i].velocity);
    loads_[0] += {-loads_[i + 1].force, -loads_[i + 1].torque};
  }
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const MassProperties& body = bodies_[i];
    const Twist twist = hull + twists_[i];
    const Vec3 acceleration =
        biases[i].at(body.centre) + cross(twist.angular, twist.at(body.centre));
    const Vec3 force = ((is_grounded ? now.gravity : Vec3{}) - acceleration) * body.mass;
    loads_[i] +=
        {force, cross(body.centre - whole_.centre, force) - body.inertia * biases[i].angular -
                    cross(twist.angular, body.inertia * twist.angular)};
  }
  for (std::size_t i = motors_.size(); i-- > 0;)
    loads_[linkage_.links()[i].parent] += loads_[i + 1];

  const Twist yielding{whole_.inertia.solve(loads_[0].torque), loads_[0].force / whole_.mass};
  for (std::size_t i = 0; i < motors_.size(); ++i) {
    Motor& motor = motors_[i];
    const double borne =
        is_grounded ? motor.state->ground_load : -power_of(motor.momentum, yielding, {});
    motor.push = (power_of(loads_[i + 1], motor.axis, whole_.centre) + borne) * now.duration;
  }
  std::ranges::fill(loads_, Load{});
}

/// Its gears cannot be driven from the head, so a motor is limited only in driving. It never runs
/// backward under a load, and it stops where it is told.
void Drives::aim(Motor& motor, std::size_t link, const Circumstances& now) const {
  const Servo& servo = *motor.servo;
  const Servo::State& state = *motor.state;
  const double unit = servo.unit();
  const double friction = friction_share * servo.output * now.duration;
  motor.supply = supply_of(servo, state, now);
  const double share =
      servo.needs_oxygen && !now.has_oxygen ? 0 : state.motor_size * state.motor_limit;
  // On the ground it takes a step to learn what it bears.
  const bool waits = flight_.touch == Touch::ground && state.velocity == 0 && state.effort == 0;
  const double strength = waits ? 0 : servo.output * share * motor.supply * now.duration;
  motor.most_effort = share;
  motor.is_starved = false;
  motor.wanted = motor.slowest = motor.fastest = 0;
  motor.least_impulse = -friction;
  motor.most_impulse = friction;
  if (state.is_locked || linkage_.links()[link].is_braced) return;

  if (servo.kind == ServoKind::rotor) {
    const double brake =
        flight_.helm.controls.brakes ? servo.brake_torque * state.brake * now.duration : 0;
    const bool runs = brake == 0 && !state.is_free();
    if (runs)
      motor.wanted = std::min(state.rpm, servo.top_speed) * (state.is_reversed ? -pi : pi) / 30;
    // With nothing to turn it by it coasts to a stop, and goes on asking for its inputs.
    motor.is_starved = motor.wanted != 0 && strength == 0;
    if (motor.is_starved) motor.wanted = 0;
    motor.most_impulse = runs && !motor.is_starved ? strength : brake + friction;
    motor.least_impulse = -motor.most_impulse;
    motor.slowest = -fastest_swing;
    motor.fastest = fastest_swing;
    return;
  }
  const auto [low, high] = stops_of(servo, state);
  if (state.is_free()) {
    motor.slowest = std::clamp((low - state.position) * unit / now.duration, -fastest_swing, 0.0);
    motor.fastest = std::clamp((high - state.position) * unit / now.duration, 0.0, fastest_swing);
    return;
  }
  // It slows for its target at half of what its motor could do.
  const double gap = (std::clamp(state.target, low, high) - state.position) * unit;
  const double slowing = servo.output * state.motor_size * state.motor_limit /
                         (2 * matrix_[link * (motors_.size() + 1)]);
  const double speed =
      std::min({std::min(state.speed, servo.top_speed) * unit,
                std::sqrt(2 * slowing * std::abs(gap)), std::abs(gap) / now.duration});
  motor.wanted = std::copysign(speed, gap);
  (gap > 0 ? motor.fastest : motor.slowest) = motor.wanted;
  motor.least_impulse = gap > 0 ? -infinity : -strength;
  motor.most_impulse = gap > 0 ? strength : infinity;
}

/// Projected Gauss-Seidel, from the velocities that are wanted.
void Drives::solve() {
  std::vector<double> changes(motors_.size());
  for (std::size_t i = 0; i < motors_.size(); ++i)
    changes[i] = motors_[i].wanted - motors_[i].velocity;
  std::vector<double> velocities(motors_.size());
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double greatest = 0;
    for (std::size_t i = 0; i < motors_.size(); ++i) {
      Motor& motor = motors_[i];
      motor.demand = mass_at(i, i) * (motor.wanted - motor.velocity) - motor.push;
      for (std::size_t j = 0; j < motors_.size(); ++j)
        motor.demand += j == i ? 0 : mass_at(i, j) * changes[j];
      const double lack =
          motor.demand - std::clamp(motor.demand, motor.least_impulse, motor.most_impulse);
      velocities[i] = std::clamp(motor.wanted - lack / mass_at(i, i), motor.slowest, motor.fastest);
      greatest = std::max(greatest, std::abs(velocities[i] - motor.velocity - changes[i]));
      changes[i] = velocities[i] - motor.velocity;
    }
    if (greatest < 1e-9) break;
  }
  for (std::size_t i = 0; i < motors_.size(); ++i) motors_[i].velocity = velocities[i];
}

/// Whether the hull would go on as it does if the rotors' momentum were left out, as on rails.
bool Drives::is_quiet(bool is_grounded) const {
  if (flight_.density > 0) return false;
  return is_grounded || flight_.helm.controls.hold != Hold::off ||
         length(cross(flight_.spin, momentum_)) <= 1e-9 * length(momentum_);
}

void Drives::drive(const Circumstances& now) {
  const bool is_grounded = flight_.touch == Touch::ground;
  fill_mass_matrix(now.gravity, is_grounded);
  find_pushes(now, is_grounded);
  for (std::size_t i = 0; i < motors_.size(); ++i) aim(motors_[i], i, now);
  solve();
  for (const Motor& motor : motors_) {
    Servo::State& state = *motor.state;
    const double asked =
        motor.wanted == 0 ? 0 : std::max(0.0, motor.demand * (motor.wanted > 0 ? 1 : -1));
    state.effort = motor.is_starved
                       ? motor.most_effort
                       : std::min(asked / (motor.servo->output * now.duration), motor.most_effort);
    state.velocity = motor.velocity / motor.servo->unit();
    state.is_stalled = state.is_stalled && motor.velocity == 0;
    state.is_steady = motor.servo->kind == ServoKind::rotor && motor.velocity == motor.wanted &&
                      state.effort < friction_share && is_quiet(is_grounded);
    state.ground_load = 0;
  }
  sum_motion();
}

void Drives::bear(std::span<const Support> supports, Vec3 weight) {
  for (const auto& [part, position] : supports) {
    for (std::size_t body = linkage_.body_of(part); body > 0;
         body = linkage_.links()[body - 1].parent) {
      const Motor& motor = motors_[body - 1];
      motor.state->ground_load -=
          dot(weight, motor.axis.at(position)) / static_cast<double>(supports.size());
    }
  }
}

bool Drives::move(double duration) {
  std::vector<double> steps;
  steps.reserve(motors_.size());
  for (const Motor& motor : motors_) {
    Servo::State& state = *motor.state;
    const auto [low, high] = stops_of(*motor.servo, state);
    state.position += state.velocity * duration;
    steps.push_back(motor.velocity * duration);
    if (motor.servo->kind == ServoKind::rotor) {
      state.position = std::remainder(state.position, 360);
    } else if (const double target = std::clamp(state.target, low, high);
               std::abs(target - state.position) < 1e-9) {
      state.position = target;
    }
  }
  if (std::ranges::count(steps, 0) == std::ssize(steps)) return false;
  linkage_.move(flight_.craft, steps);
  return true;
}

void Drives::note_stalls() {
  for (const Motor& motor : motors_) {
    Servo::State& state = *motor.state;
    const bool has_more_now = state.supply > motor.supply;
    state.is_stalled = state.velocity == 0 && is_driven(*motor.servo, state) && !has_more_now;
  }
}

bool Drives::is_braking() const {
  return flight_.helm.controls.brakes && std::ranges::any_of(motors_, [](const Motor& motor) {
           return motor.velocity != 0 && motor.servo->brake_torque * motor.state->brake > 0;
         });
}

}  // namespace periapse
