#include "planning/terminal.hpp"

#include <algorithm>
#include <utility>

namespace periapse::routing {
namespace {

/// `climb` is the sine of the angle between the way out and the plane of the circular orbit.
double burn_out_of(const Terminal::Well& well, double edge_speed, double climb) {
  const double circular_square = well.body->mu / well.radius;
  const double excess_square = edge_speed * edge_speed - 2 * well.body->mu / well.body->soi_radius;
  const double speed_square = excess_square + 2 * circular_square;
  const double eccentricity = 1 + std::max(excess_square / circular_square, 1e-9);
  // The cosine of the turn out of that plane, by Napier's rules: the asymptote lies acos(-1 / e)
  // on.
  const double alignment =
      std::sqrt(std::max(0.0, 1 - climb * climb / (1 - 1 / (eccentricity * eccentricity))));
  return std::sqrt(std::max(0.0, speed_square + circular_square -
                                     2 * alignment * std::sqrt(speed_square * circular_square)));
}

}  // namespace

double Terminal::delta_v(Vec3 relative) const {
  double speed = length(relative);
  double climb = pole && speed > 0 ? dot(relative, *pole) / speed : 0;
  for (const Well& well : wells) speed = burn_out_of(well, speed, std::exchange(climb, 0));
  return share * speed;
}

double time_scale(const Conic& track, Time time) {
  if (track.is_closed()) return track.period();
  const State state = track.state_at(time);
  return 100 * length(state.position) / length(state.velocity);
}

double hohmann_time(double mu, double one, double other) {
  const double axis = (one + other) / 2;
  return pi * axis * std::sqrt(axis / mu);
}

bool dips_below(const Body& centre, double floor, const State& start, double duration) {
  const auto conic = Conic::from_state(centre.mu, start);
  if (!conic) return true;
  return conic->periapsis() < std::min(centre.radius + floor, 0.999 * length(start.position)) &&
         conic->next_passage(0, Time()) < Time(duration);
}

}  // namespace periapse::routing
