#include "pilot/burn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "celestial/spin.hpp"
#include "core/elementary.hpp"
#include "orbit/anomaly.hpp"
#include "pilot/staging.hpp"
#include "pilot/thrust_line.hpp"
#include "pilot/thrusters.hpp"

namespace periapse {
namespace {

constexpr double taper_time = 0.3;   // s over which the last of a burn is spread
constexpr double precision = 0.002;  // m/s
constexpr double steady_aim = 1;     // m/s from the end, where the aim stops following the rest
constexpr double true_aim = to_radians(3);     // within which a burn begins,
constexpr double widest_aim = to_radians(20);  // and goes on
constexpr double short_burn = 5;               // s, within which a burn is as good as an impulse
constexpr double burn_patience = 1200;         // s without a push along the aim
constexpr double half_turn_cost = 5.6;  // m/s by gimbal, over the root of acceleration / leverage
constexpr double least_agility = 2e-4;  // rad/s2; a half turn then takes seven minutes
constexpr double line_interval = 2;     // s between looks at the line of thrust
constexpr double least_spare = 30;      // m/s that any burn may send astray

double energy_of(const Body& body, const State& state) {
  return dot(state.velocity, state.velocity) / 2 - body.mu / length(state.position);
}

/// Takes from the burn what has been gained, gravity apart, since the last look.
void count_gain(const Cockpit& cockpit, Burn& burn) {
  const State& state = cockpit.vessel.state;
  if (burn.last_body == cockpit.body.id) {
    const Vec3 pull =
        gravity_at(cockpit.body, state.position) + gravity_at(cockpit.body, burn.last.position);
    const Vec3 fallen = burn.last.velocity + pull * ((cockpit.now - burn.last_time) / 2);
    const Vec3 gain = state.velocity - fallen;
    burn.change -= gain;
    const double spent =
        cockpit.gauges.thrust / cockpit.gauges.mass * (cockpit.now - burn.last_time);
    if (spent > 0 && cockpit.gauges.air.density == 0) burn.spare -= spent - dot(gain, burn.aim);
    if (burn.steering == Burn::Steering::tangential) {
      const Rotation turn = Rotation::between(normalized(burn.last.velocity), normalized(fallen));
      burn.change = turn * burn.change;
      burn.aim = turn * burn.aim;
    }
  }
  burn.last = state;
  burn.last_time = cockpit.now;
  burn.last_body = cockpit.body.id;
}

/// Thrusters that are out of balance push a vessel as they turn it, perhaps by more than the burn.
void count_drift(const Cockpit& cockpit, Burn& burn) {
  const std::optional<Vec3> coasting = std::exchange(burn.coasting, std::nullopt);
  if (!cockpit.controls.rcs || burn.body != cockpit.body.id || cockpit.is_grounded() ||
      cockpit.gauges.air.density > 0)
    return;
  const Vec3 velocity = cockpit.orbit().conic.state_at(burn.start).velocity;
  burn.change -= velocity - coasting.value_or(velocity);
  if (cockpit.now < burn.start) burn.coasting = velocity;
}

/// Fuel that is burnt and stages that are dropped move the centre of mass.
void watch_thrust_line(Cockpit& cockpit, Burn& burn) {
  if (cockpit.now < burn.next_look) return;
  if (!burn.line.is_forward()) cockpit.controls.roof = {};
  burn.line = find_thrust_line(cockpit);
  burn.next_look = cockpit.now + line_interval;
}

/// A burn that lasts for much of a revolution turns with the path, or it would end up against it.
void follow_path(const Cockpit& cockpit, Burn& burn, bool has_begun) {
  if (!burn.energy || burn.body != cockpit.body.id) return;
  const State& state = cockpit.vessel.state;
  const bool gains =
      has_begun ? dot(state.velocity, burn.aim) > 0 : *burn.energy > energy_of(cockpit.body, state);
  burn.aim = within(burn.aim, normalized(gains ? state.velocity : -state.velocity), pi / 4);
}

/// The braking that leaves the periapsis q alone. By Gauss's variational equations, dq/dt is zero
/// where the tangent of the thrust's pitch is (1 + r / q) tan(true anomaly / 2).
Vec3 fixed_periapsis_aim(const Conic& conic, Vec3 position) {
  const Vec3 up = normalized(position);
  const auto [sin, cos] = elementary::sin_cos(true_anomaly_toward(conic, up) / 2);
  return -normalized(cross(conic.normal(), up) * cos +
                     up * ((1 + length(position) / conic.periapsis()) * sin));
}

/// As the orbit nears a circle its periapsis runs off round it, and the rest must wait for that.
void keep_periapsis(const Cockpit& cockpit, Burn& burn) {
  constexpr double widest_slant = to_radians(40);  // from retrograde
  const Conic conic = cockpit.orbit().conic;
  const State& state = cockpit.vessel.state;
  const Vec3 aim = fixed_periapsis_aim(conic, state.position);
  if (conic.apoapsis() > cockpit.body.soi_radius / 2 ||
      elementary::angle_between(aim, -state.velocity) < widest_slant) {
    burn.aim = aim;
    return;
  }
  burn.change = {};
  burn.energy.reset();
}

/// A long burn along the path gains less than its impulse would, so it goes on to the same energy.
void match_energy(const Cockpit& cockpit, Burn& burn) {
  const State& state = cockpit.vessel.state;
  const double along = dot(state.velocity, burn.aim);
  const double square =
      along * along + 2 * (burn.energy.value_or(0) - energy_of(cockpit.body, state));
  if (burn.energy && burn.body == cockpit.body.id && square > 0)
    burn.change = burn.aim * (std::copysign(std::sqrt(square), along) - along);
}

void steer_burn(const Cockpit& cockpit, Burn& burn, bool has_begun) {
  if (length(burn.change) > steady_aim && dot(burn.change, burn.aim) > 0)
    burn.aim = normalized(burn.change);
  if (burn.steering == Burn::Steering::fixed_periapsis && burn.body == cockpit.body.id) {
    keep_periapsis(cockpit, burn);
  } else {
    follow_path(cockpit, burn, has_begun);
  }
  match_energy(cockpit, burn);
}

/// In m/s2 toward the nose.
double rcs_acceleration(const Cockpit& cockpit) {
  return Thrusters(cockpit.craft(), cockpit.gauges.mass).forward();
}

/// In rad/s2 for each m/s2 of thrust: roughly how the lit engines' gimbals turn the vessel.
double gimbal_leverage(const Craft& craft) {
  const MassProperties mass = mass_properties(craft);
  double thrust = 0;
  double torque = 0;
  for (const Part& part : craft.parts) {
    if (!part.engine_state().ignited) continue;
    const Engine& engine = part.type->figures<Engine>();
    thrust += engine.thrust;
    if (const auto& gimbal = part.type->figures<Gimbal>(); part.type->has<Gimbal>())
      torque += engine.thrust * gimbal.range * part.state<Gimbal>().share() *
                length(part.pose * engine.position - mass.centre);
  }
  return torque > 0 ? torque / thrust * mass.mass / (mass.inertia.trace() / 2) : 0;
}

/// A turn by gimbal pushes the vessel astray, by the root of the thrust. If that were as much as is
/// left of the burn, it would chase its aim in circles until the tanks were dry.
double turning_throttle(const Cockpit& cockpit, double delta_v) {
  constexpr double most = 0.05;
  const double leverage = gimbal_leverage(cockpit.craft());
  if (leverage == 0) return 0;
  const double root = delta_v / (2 * half_turn_cost);
  const double acceleration = std::max(leverage * root * root, least_agility / leverage);
  const bool turns_as_well_without =
      cockpit.controls.throttle == 0 && cockpit.agility() >= leverage * acceleration;
  if (turns_as_well_without) return 0;
  return std::min(most, cockpit.throttle_giving(acceleration));
}

/// Returns whether it is pushing along the aim.
bool push(Cockpit& cockpit, const Burn& burn, double delta_v, bool has_engine) {
  const double error = aim_thrust_line(cockpit, burn.line, burn.aim);
  Controls& controls = cockpit.controls;
  if (has_engine) {
    controls.throttle = std::min(burn.line.most_throttle, throttle_for(cockpit, delta_v, error));
    return cockpit.gauges.thrust > 0 && error < widest_aim;
  }
  const bool is_aimed = error < (controls.translation.z > 0 ? widest_aim : true_aim);
  const double wanted = std::min(1.0, delta_v / (taper_time * rcs_acceleration(cockpit)));
  controls.rcs = true;
  controls.translation = {0, 0, is_aimed ? wanted : 0};
  return is_aimed;
}

/// `left` is in m/s, and negative past the end. A solid motor is waited out, and counted.
Progress end_burn(Cockpit& cockpit, const Burn& burn, double left) {
  cockpit.cut_thrust();
  if (has_burning_solid(cockpit)) return {};
  if (std::abs(left) > burn.tolerance) {
    return Progress::failed(fmt::format("it {} {} by {:.1f} m/s", left < 0 ? "overshot" : "missed",
                                        burn.purpose, std::abs(left)));
  }
  if (!burn.line.is_forward()) cockpit.controls.roof = {};
  cockpit.memory.burn.reset();
  return {};
}

/// Gives up a burn that is not working, while there is fuel left.
Progress judge_burn(const Cockpit& cockpit, const Burn& burn, double left) {
  if (burn.spare < 0) {
    return Progress::failed(fmt::format("it cannot hold its aim, and stops {:.0f} m/s short of {}",
                                        std::ceil(left), burn.purpose));
  }
  if (cockpit.now - std::max(burn.start, burn.last_thrust) <= burn_patience) return {};
  if (burn.line.most_throttle == 0)
    return Progress::failed("it cannot hold its aim with its thrust off centre, for " +
                            burn.purpose);
  const bool is_dead = cockpit.controls.throttle > 0 && cockpit.gauges.thrust == 0;
  return Progress::failed(
      (is_dead ? "its engines give no thrust, for " : "it has nothing to turn by, for ") +
      burn.purpose);
}

}  // namespace

bool is_below(const Planner::Plan& plan, double delta_v) {
  return plan && !plan->empty() && plan->front().delta_v() < delta_v;
}

bool has_burning_solid(const Cockpit& cockpit) {
  return cockpit.gauges.thrust > 0 &&
         std::ranges::any_of(cockpit.craft().parts, [](const Part& part) {
           return part.engine_state().spool > 0 &&
                  part.type->figures<Engine>().kind == EngineKind::solid;
         });
}

double burn_duration(const Cockpit& cockpit, double delta_v) {
  return burn_timer(cockpit)(delta_v);
}

std::function<double(double)> burn_timer(const Cockpit& cockpit) {
  std::vector<StageReport> stages = analyse_stages(cockpit.craft());
  if (staged_burn_time(stages, 1) > 0) {
    const double throttle = find_thrust_line(cockpit).most_throttle;
    return [stages = std::move(stages), throttle](double delta_v) {
      return staged_burn_time(stages, delta_v) / (throttle > 0 ? throttle : 1);
    };
  }
  const double acceleration = rcs_acceleration(cockpit);
  return [acceleration](double delta_v) { return acceleration > 0 ? delta_v / acceleration : 0; };
}

double finest_burn(const Cockpit& cockpit) {
  if (cockpit.agility() > 3 * least_agility) return 0;
  const double leverage = gimbal_leverage(cockpit.craft());
  return leverage > 0 ? half_turn_cost * std::sqrt(least_agility) / leverage : 0;
}

Planner planner_for(const Cockpit& cockpit, double more_lead) {
  return {cockpit.world.system(), cockpit.orbit(), cockpit.now + cockpit.turn_time() + more_lead};
}

Progress begin_burn(Cockpit& cockpit, const Planner::Plan& plan, const std::string& purpose) {
  if (!plan)
    return Progress::failed(fmt::format("cannot plan {}: {}", purpose, plan.error().message));
  if (plan->empty()) return {};
  const Node& node = plan->front();
  const Trajectory path =
      cockpit.world.predict(cockpit.vessel.id, {.until = std::max(node.time, cockpit.now)});
  const Patch& patch = path.patches.back();
  if (patch.ending == PatchEnd::impact)
    return Progress::failed("it would hit the ground before " + purpose);
  const State before = patch.orbit.conic.state_at(node.time);
  const Vec3 change = node.change(before);
  const auto timer = burn_timer(cockpit);
  // Half the delta-v comes before the node.
  Burn burn{.purpose = purpose,
            .body = patch.orbit.body,
            .start = node.time - timer(node.delta_v() / 2),
            .change = change,
            .aim = normalized(change, cockpit.gauges.nose),
            .spare = least_spare + node.delta_v() / 2 + 4 * finest_burn(cockpit)};
  if (timer(node.delta_v()) > short_burn && std::abs(node.prograde) > 0.9 * node.delta_v() &&
      node.delta_v() < 0.7 * length(before.velocity))
    burn.energy = energy_of(cockpit.world.system()[burn.body], before + State{{}, change});
  cockpit.remark(fmt::format(
      "plans {}: {:.{}f} m/s, in {}", purpose, node.delta_v(), node.delta_v() < 0.1 ? 3 : 1,
      format_duration(std::max(0.0, node.time - cockpit.now), cockpit.world.system().calendar())));
  cockpit.memory.burn = std::move(burn);
  return Progress::after(0);
}

Progress begin_turning_burn(Cockpit& cockpit, const Node& node, const std::string& purpose) {
  Progress progress = begin_burn(cockpit, std::vector{node}, purpose);
  if (!cockpit.memory.burn) return progress;
  Burn& burn = *cockpit.memory.burn;
  burn.change = node.change(cockpit.orbit().conic.state_at(std::max(burn.start, cockpit.now)));
  burn.aim = normalized(burn.change, burn.aim);
  burn.energy.reset();
  burn.steering = Burn::Steering::tangential;
  return progress;
}

Progress begin_braking(Cockpit& cockpit, const Planner::Plan& plan, const std::string& purpose) {
  Progress progress = begin_burn(cockpit, plan, purpose);
  std::optional<Burn>& burn = cockpit.memory.burn;
  if (!burn || burn->body != cockpit.body.id) return progress;
  const Node& node = plan->front();
  if (node.prograde > 0 || burn_duration(cockpit, node.delta_v()) < short_burn) return progress;
  const Conic conic = cockpit.orbit().conic;
  burn->energy = energy_of(cockpit.body, conic.state_at(node.time) + State{{}, burn->change});
  burn->aim = fixed_periapsis_aim(conic, conic.state_at(burn->start).position);
  burn->steering = Burn::Steering::fixed_periapsis;
  return progress;
}

Progress fly_burn(Cockpit& cockpit) {
  if (!cockpit.memory.burn) return {};
  Burn& burn = *cockpit.memory.burn;
  const double wait = burn.start - cockpit.now;
  const double lead = cockpit.turn_time();
  if (wait > lead + 1) return Progress::after(wait - lead);
  cockpit.controls.rcs = cockpit.controls.rcs || !cockpit.can_turn();
  watch_thrust_line(cockpit, burn);
  count_drift(cockpit, burn);
  if (wait > 0) {
    aim_thrust_line(cockpit, burn.line, burn.aim);
    return Progress::after(std::min(wait, 2.0));
  }
  const bool has_begun = static_cast<bool>(burn.last_body);
  const bool has_overshot = has_begun && dot(burn.change, burn.aim) < 0;
  const bool has_thrust = !has_overshot && keep_staged(cockpit);
  count_gain(cockpit, burn);
  steer_burn(cockpit, burn, has_begun);
  const double left = dot(burn.change, burn.aim);
  const bool is_too_fine = length(burn.change) < finest_burn(cockpit) &&
                           aim_thrust_line(cockpit, burn.line, burn.aim) > widest_aim;
  if (is_too_fine && left >= precision)
    cockpit.remark(fmt::format("leaves {:.1f} m/s of {}, which is finer than it can steer", left,
                               burn.purpose));
  if (left < precision || is_too_fine) return end_burn(cockpit, burn, left);
  if (!has_thrust && rcs_acceleration(cockpit) < 1e-4) return out_of_fuel(left, burn.purpose);
  if (cockpit.is_grounded()) return Progress::failed("it came down during " + burn.purpose);
  if (push(cockpit, burn, left, has_thrust)) burn.last_thrust = cockpit.now;
  return judge_burn(cockpit, burn, left);
}

double throttle_for(const Cockpit& cockpit, double delta_v, double aim_error) {
  const double wanted =
      std::min(1.0, delta_v / (taper_time * std::max(cockpit.acceleration(), 1e-9)));
  const bool is_burning = cockpit.controls.throttle > 0.1;
  if (aim_error < (is_burning ? widest_aim : true_aim)) return wanted;
  // A gimbal can turn what its wheels cannot.
  const bool needs_gimbal = cockpit.controls.throttle > 0 || !cockpit.can_turn();
  return needs_gimbal ? std::min(wanted, turning_throttle(cockpit, delta_v)) : 0;
}

Progress out_of_fuel(double delta_v, std::string_view goal) {
  return Progress::failed(
      fmt::format("out of fuel {:.0f} m/s short of {}", std::ceil(delta_v), goal));
}

}  // namespace periapse
