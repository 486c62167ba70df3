// Which of a flight's steps a pack may take for it.
#include <algorithm>
#include <cmath>

#include "celestial/spin.hpp"
#include "flight/flight.hpp"
#include "flight/over_ground.hpp"

namespace periapse {

bool Flight::is_like(const Flight& other) const {
  return state_.helm.controls.hold == other.state_.helm.controls.hold &&
         propulsion_.is_like(other.propulsion_);
}

/// While its speed over the ground stays under the limit, it stays within `travel` of its place.
/// So it is enough that nothing lies that near: not the ground, with the margin of `meet_surface`,
/// nor the edge of the air or of a sphere of influence.
std::optional<Flight::ClearLeg> Flight::clear_leg(const Surroundings& around, Tick tick,
                                                  int most_steps) {
  constexpr double speed_gain = 10;  // m/s; a flight that gains more is stepped again, alone
  if (state_.touch != Touch::nothing || state_.is_anchored || !state_.helm.has_flown || drives_ ||
      interaction_ || around.cheats.infinite_propellant || !propulsion_.fits_pack())
    return std::nullopt;
  const bool stays_flying =
      state_.helm.controls.keep_flying || state_.density > 0 || state_.thrust > 0;
  const int steps =
      stays_flying && most_steps > 1 ? std::min(most_steps, steps_to_upkeep(around.grid, tick)) : 1;
  const Body& body = around.system[state_.body];
  const double step = around.grid.step();
  const double radius = length(state_.state.position);
  const double speed_limit = length(velocity_over_ground(body, state_.state)) + speed_gain;
  const double fastest = speed_limit + 2 * std::abs(angular_velocity(body).z) * radius;
  const double travel = (speed_limit * steps + fastest) * step;
  const bool is_in_air = radius - travel < body.top_of_air() && body.atmosphere.depth > 0;
  if ((is_in_air && (radius + travel > body.top_of_air() || !air_model_)) ||
      (!is_in_air && state_.density > 0) ||
      radius + travel > std::min(body.soi_radius, body.nearest_sphere))
    return std::nullopt;

  const Relief& relief = around.reliefs[body.id.index()];
  const double room = radius - body.radius - travel - 2 * reach() - fastest * step - 1;
  const auto is_over_ground = [&] {
    return headroom_.is_ground_below(body, relief, state_.state.position, around.grid.time_of(tick),
                                     room, 2 * travel);
  };
  if (room > relief.highest() || (room > travel && is_over_ground()))
    return ClearLeg{steps, speed_limit, radius, is_in_air};
  return std::nullopt;
}

void Flight::finish_leg(const Surroundings& around, Tick tick, const ClearLeg& leg) {
  clear_outcome();
  is_borne_ = false;
  state_.ground_acceleration = {};
  const double duration = around.grid.step();
  for (int i = 1; i < leg.steps; ++i) {
    state_.slow_time += duration;
    state_.heat_time += duration;
    state_.aloft_time += duration;
  }
  finish_step(around, tick + leg.steps - 1, leg.radius);
}

}  // namespace periapse
