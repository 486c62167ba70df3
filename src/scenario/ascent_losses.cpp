// In the frame that turns with the ground, the speed v changes as dv/dt = a cos α - d - g sin γ,
// for a thrust a at α off the path, a drag d, and a path at γ above level. So the delta-v, ∫ a dt,
// is the speed gained plus ∫ g sin γ dt, ∫ d dt and ∫ a (1 - cos α) dt: Sutton and Biblarz, Rocket
// Propulsion Elements, chapter 4.
#include <algorithm>

#include "flight/over_ground.hpp"
#include "periapse/telemetry.hpp"

namespace periapse {
namespace {

/// In m/s2, with the centrifugal force. Coriolis's does no work.
double pull_against_motion(const Body& body, const Telemetry::Sample& sample) {
  const Vec3 spin = angular_velocity(body);
  const Vec3 position = sample.state.position;
  const Vec3 pull = gravity_at(body, position) - cross(spin, cross(spin, position));
  return -dot(pull, normalized(sample.surface_speed > 1 ? velocity_over_ground(body, sample.state)
                                                        : position));
}

bool is_in_orbit(const Telemetry::Sample& sample) {
  return sample.situation == Situation::orbiting || sample.situation == Situation::escaping;
}

/// By the trapezoidal rule, where the interval is not known exactly.
AscentLosses add_interval(AscentLosses sum, const Body& body, const Telemetry::Sample& from,
                          const Telemetry::Sample& to) {
  const double time = to.time - from.time;
  const double spent = to.delta_v_spent - from.delta_v_spent;
  const double gained = to.surface_speed - from.surface_speed;
  sum.time = to.time;
  sum.spent += spent;
  sum.speed += gained;
  const bool is_held = !from.periapsis || !to.periapsis;
  if (is_held || (spent == 0 && from.dynamic_pressure + to.dynamic_pressure == 0)) {
    sum.gravity += spent - gained;
    return sum;
  }
  sum.gravity += time * (pull_against_motion(body, from) + pull_against_motion(body, to)) / 2;
  sum.air += time * (from.drag + to.drag) / 2;
  sum.steering += spent * (1 - (from.thrust_alignment + to.thrust_alignment) / 2);
  return sum;
}

}  // namespace

std::vector<AscentLosses> ascent_losses(const System& system, const Telemetry& telemetry) {
  using Sample = Telemetry::Sample;
  const std::span<const Sample> samples = telemetry.samples();
  auto sample = std::ranges::adjacent_find(samples, [](const Sample& from, const Sample& to) {
    return to.delta_v_spent > from.delta_v_spent;
  });
  if (sample == samples.end() || is_in_orbit(*sample)) return {};
  std::vector<AscentLosses> losses = {{sample->time}};
  for (auto next = sample + 1; next != samples.end() && next->body == sample->body &&
                               next->situation != Situation::destroyed;
       sample = next++) {
    losses.push_back(add_interval(losses.back(), system[sample->body], *sample, *next));
    if (is_in_orbit(*next) && next->thrust == 0) break;
  }
  return losses;
}

}  // namespace periapse
