#include "autopilot/rate_loop.hpp"

#include <algorithm>

#include "periapse/portable_math.hpp"

namespace periapse::krpc {

/// With a plant that integrates, a PI controller closes a loop of second order, whose poles are at
/// -decay +- i swing. Its first peak is at pi / swing, and overshoots by exp(-decay * that time).
void RateLoop::tune(Axis axis, const Tuning& tuning, Law law, double agility) {
  const double time_to_peak = tuning.time_to_peak_in(law).*axis;
  const double swing = pi / time_to_peak;
  const double decay = std::abs(portable::log(tuning.overshoot.*axis)) / time_to_peak;
  proportional_gain.*axis = 2 * decay / agility;
  integral_gain.*axis = (decay * decay + swing * swing) / agility;
  derivative_gain.*axis = 0;
}

/// The derivative is that of the spin alone, so that a new aim gives no kick.
Vec3 RateLoop::follow(Vec3 wanted, Vec3 spin, double duration) {
  const Vec3 lack = wanted - spin;
  const Vec3 acceleration = (spin - last_spin) / duration;
  last_spin = spin;
  Vec3 input;
  for (const Axis axis : control_axes) {
    integral.*axis += integral_gain.*axis * lack.*axis * duration;
    input.*axis = proportional_gain.*axis * lack.*axis - derivative_gain.*axis * acceleration.*axis;
  }
  integral = saturate(integral);
  return saturate(input + integral);
}

Vec3 saturate(Vec3 input) {
  for (const Axis axis : control_axes)
    input.*axis = std::isnan(input.*axis) ? 0 : std::clamp(input.*axis, -1.0, 1.0);
  return input;
}

}  // namespace periapse::krpc
