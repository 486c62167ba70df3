// Numerical predictor-corrector guidance, after Lu, Journal of Guidance, Control, and Dynamics 37
// (2014): a point mass is flown to the end, one number is corrected until it ends at the goal, and
// the bank is reversed whenever the heading strays. The same law flies a skip, and a braking pass.
#include "pilot/aeroplane/entry.hpp"

#include <algorithm>
#include <cmath>

#include "celestial/spin.hpp"
#include "flight/over_ground.hpp"
#include "pilot/local_map.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double most_braking = 2;
constexpr double steepest_bank = to_radians(80);
constexpr double near_range = 0.4;  // rad, within which it steers by the bearing alone

struct EntryAttitude {
  double attack = 0;
  double bank = 0;
};

EntryAttitude attitude_for(const EntryStyle& style, const Aircraft& aircraft,
                           const PolarCurve& curve, double mach, double pressure, double braking) {
  // It lowers its nose as it slows, and levels its wings, so as to reach the glide in neither a
  // stall nor a dive.
  const double by_mach = to_radians(12) * std::max(mach, 1.0);
  const double most = std::min({style.most_attack, by_mach, aircraft.trim_limit(curve, pressure)});
  const double least = std::min(curve.best_glide(), most);
  return {least + (most - least) * std::min(braking, 1.0),
          steepest_bank * std::clamp(mach / 4, 0.4, 1.0) * std::max(braking - 1, 0.0)};
}

/// In m from the centre; infinite if it escapes.
double apoapsis_of(const Body& body, const State& fixed) {
  const Vec3 velocity = fixed.velocity + cross(angular_velocity(body), fixed.position);
  const auto conic = Conic::from_state(body.mu, {fixed.position, velocity});
  return conic ? conic->apoapsis() : length(fixed.position);
}

/// Where `falls_short` turns true as the braking grows, within a short way of `braking`.
template <class Test>
double correct(double braking, double most, const Test& falls_short) {
  constexpr double stride = 0.4;
  double low = std::clamp(braking - stride, 0.0, most);
  double high = std::clamp(braking + stride, 0.0, most);
  for (int round = 0; round < 5; ++round) {
    const double middle = (low + high) / 2;
    (falls_short(middle) ? high : low) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

void Entry::lead_to(const GlidePath& glide, const Body& body) {
  constexpr double planned_share = 0.85;  // of the glide's range
  end_energy = glide.top().energy;
  end_range = planned_share * glide.top().distance;
  turn_range = glide.final_length() + glide.turn_radius(body.mu / (body.radius * body.radius));
}

Forecast Entry::forecast(const Body& body, const Aircraft& aircraft, State state,
                         double steady_braking) const {
  constexpr int most_steps = 900;
  const Vec3 spin = angular_velocity(body);
  const double warming = body.atmosphere.warming({.latitude = latitude_of(state.position)});
  const auto acceleration = [&](const State& now) {
    const auto [position, velocity] = now;
    const Vec3 free =
        gravity_at(body, position) - cross(spin, velocity * 2 + cross(spin, position));
    const Air air = body.atmosphere.air_at(length(position) - body.radius, warming);
    if (!(air.density > 0)) return free;
    const double speed = length(velocity);
    const double mach = speed / air.speed_of_sound;
    const double pressure = air.density * speed * speed / 2;
    const PolarCurve curve = aircraft.polar.at(mach);
    const auto [attack, bank] =
        attitude_for(style, aircraft, curve, mach, pressure, steady_braking);
    const AirForces forces = curve.at(attack);
    const Vec3 upward = normalized(cross(cross(velocity, position), velocity));
    return free + (upward * (lift_scale * forces.lift * elementary::sin_cos(bank).cos) -
                   velocity * (drag_scale * forces.drag / speed)) *
                      (pressure / aircraft.mass);
  };
  const auto surplus = [&](const State& now) {
    return energy_height(body, length(now.position) - body.radius, length(now.velocity)) -
           end_energy;
  };
  const Vec3 pole = normalized(cross(state.position, state.velocity));
  Forecast result;
  for (int step = 0; step < most_steps; ++step) {
    const bool is_in_air = length(state.position) < body.top_of_air();
    const Vec3 first = acceleration(state);
    // By the midpoint rule, in steps that change its speed little.
    const double duration =
        std::min(is_in_air ? 5.0 : 15.0, length(state.velocity) / (10 * length(first)));
    const State middle = state + State{state.velocity * (duration / 2), first * (duration / 2)};
    State next = state + State{middle.velocity * duration, acceleration(middle) * duration};
    const bool has_ended = surplus(next) <= 0 || length(next.position) < body.radius;
    if (surplus(next) <= 0 && surplus(state) > 0)
      next.position = state.position + (next.position - state.position) *
                                           (surplus(state) / (surplus(state) - surplus(next)));
    result.range += angle_about(pole, state.position, next.position);
    state = next;
    if (has_ended) {
      const Vec3 up = normalized(state.position);
      result.range += end_range / body.radius;
      result.landing = elevated(up, normalized(cross(pole, up)), end_range / body.radius);
      return result;
    }
    if (is_in_air && length(state.position) >= body.top_of_air() && result.apoapsis == 0)
      result.apoapsis = apoapsis_of(body, state);
    if (result.apoapsis > highest_entry_apoapsis(body)) break;
  }
  result.range = infinity;
  result.landing = normalized(state.position);
  return result;
}

double Entry::aim_at(const Cockpit& cockpit, const Aircraft& aircraft, const Strip& strip) {
  const Body& body = cockpit.body;
  const Vec3 place = strip.map.origin;
  const State state = fixed_state(body, cockpit.vessel.state, cockpit.now);
  const double distance = elementary::angle_between(state.position, place);
  const Vec3 pole = normalized(cross(state.position, state.velocity));
  double wanted = elementary::wrap_positive(angle_about(pole, state.position, place));
  const bool is_orbital = cockpit.net_gravity() < gravity_of(cockpit) / 4;
  if (!is_orbital && (distance < near_range || wanted > pi)) wanted = distance;
  // What it cannot stop for, it may reach on the next lap.
  if (is_orbital && forecast(body, aircraft, state, most_braking).range > wanted + near_range)
    wanted += 2 * pi;
  const double alignment = dot(normalized(cross(pole, place)), strip.map.x_axis);
  const double detour = std::min(
      turn_range * (1 - (strip.is_runway ? std::abs(alignment) : alignment)), end_range / 2);
  const double goal = wanted + detour / body.radius +
                      range_reserve * std::max(0.0, wanted - 2 * end_range / body.radius);
  Forecast last;
  braking = correct(braking, most_braking, [&](double trial) {
    last = forecast(body, aircraft, state, trial);
    return last.range < goal;
  });
  const double across = miss_of(last, state, place).across;
  if (wanted == distance) {
    heading_error = angle_about(normalized(state.position), place, state.velocity);
  } else {
    heading_error = wanted < 0.8 * pi ? -across / std::min(wanted, 1.0) : 0;
  }
  const bool is_saturated = braking < 0.05 || braking > most_braking - 0.05;
  return is_saturated ? std::abs(last.range - goal) * body.radius : 0;
}

bool Entry::aim_for_orbit(const Cockpit& cockpit, const Aircraft& aircraft, double apoapsis) {
  const State state = fixed_state(cockpit.body, cockpit.vessel.state, cockpit.now);
  const auto leaves_with = [&](double trial) {
    return forecast(cockpit.body, aircraft, state, trial).apoapsis;
  };
  // A bank takes it deeper, into more heat, so that is only to keep it from escaping.
  const double most = leaves_with(1) > cockpit.body.soi_radius / 2 ? most_braking : 1;
  braking = correct(braking, most, [&](double trial) { return leaves_with(trial) < apoapsis; });
  heading_error = 0;
  return leaves_with(0) > 0 || leaves_with(braking) > 0;
}

void Entry::steer(Cockpit& cockpit, Autopilot& autopilot) {
  constexpr double corridor = to_radians(6);
  constexpr double heading_gain = 5;
  constexpr double learning_time = 20;  // s
  const Instruments& gauges = cockpit.gauges;
  const Aircraft& aircraft = autopilot.aircraft;
  const PolarCurve curve = aircraft.polar.at(gauges.mach);
  const auto [attack, bank] =
      attitude_for(style, aircraft, curve, gauges.mach, gauges.dynamic_pressure, braking);
  if (std::abs(heading_error) > corridor || bank == 0) side = heading_error < 0 ? -1 : 1;
  const double turning = std::min(heading_gain * std::abs(heading_error), to_radians(45));
  // Near its limit of heat, it keeps its lift upward.
  const double most_bank = steepest_bank * std::clamp((0.95 - gauges.heat) / 0.1, 0.1, 1.0);
  const double wanted = bank > turning ? side * bank : std::copysign(turning, heading_error);
  autopilot.hold_attack(cockpit, attack, std::clamp(wanted, -most_bank, most_bank));

  const AirForces forces = curve.at(attack);
  const double scale = gauges.dynamic_pressure / aircraft.mass;
  if (forces.drag * scale < 0.05 || forces.lift <= 0) return;
  const Vec3 path = normalized(gauges.surface_velocity);
  const Vec3 lifting = normalized(gauges.roof - path * dot(gauges.roof, path));
  const auto learn = [&](double& ratio, double felt, double area) {
    ratio +=
        (std::clamp(felt / (area * scale), 0.0, 3.0) - ratio) * control_interval / learning_time;
  };
  learn(lift_scale, dot(gauges.felt_acceleration, lifting), forces.lift);
  learn(drag_scale, -dot(gauges.felt_acceleration, path), forces.drag);
}

State fixed_state(const Body& body, const State& state, Time time) {
  const Rotation to_fixed = to_body_fixed(body, time);
  return {to_fixed * state.position, to_fixed * velocity_over_ground(body, state)};
}

Miss miss_of(const Forecast& forecast, const State& start, Vec3 place) {
  const Vec3 pole = normalized(cross(start.position, start.velocity));
  return {angle_about(pole, forecast.landing, place), dot(place - forecast.landing, pole)};
}

double highest_entry_apoapsis(const Body& body) { return body.top_of_air() + 0.4 * body.radius; }

double braked_apoapsis(const Body& body) { return body.top_of_air() + 0.1 * body.radius; }

}  // namespace periapse::aeroplane
