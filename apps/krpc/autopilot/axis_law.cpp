// The law of kRPC 0.5. Each axis closes its own share of the error, at a leisurely pace.
#include <algorithm>

#include "autopilot/laws.hpp"
#include "periapse/portable_math.hpp"

namespace periapse::krpc {
namespace {

constexpr double least_agility = 0.001;  // rad/s2, below which the gains stay as they are

/// The spin from which steady braking ends on the aim, faded out near it by a logistic curve. A
/// moving aim is therefore trailed by about the attenuation angle.
double spin_for_axis(Axis axis, double error, double agility, const Tuning& tuning) {
  const double top_spin = agility * tuning.stopping_time.*axis;
  const double braking = std::min(agility, top_spin / tuning.deceleration_time.*axis);
  const double angle = std::abs(error);
  const double nearness = 1 - angle / to_radians(tuning.attenuation_angle.*axis);
  const double spin =
      std::min(top_spin, std::sqrt(2 * angle * braking)) / (1 + portable::exp(6 * nearness));
  return std::isnan(spin) ? 0 : std::copysign(spin, error);
}

}  // namespace

Vec3 steer_by_axis(const Sensed& sensed, const Tuning& tuning, LawMemory& memory) {
  const Vec3 swing = lateral(swing_and_twist(sensed.offset));
  Vec3 error = sensed.holds_roll ? sensed.offset.turn() : swing;
  if (to_degrees(length(swing)) > tuning.roll_threshold) error.z = 0;
  for (const Axis axis : control_axes) {
    const double agility = sensed.agility.*axis;
    memory.wanted_spin.*axis = spin_for_axis(axis, error.*axis, agility, tuning);
    if (tuning.is_automatic && agility >= least_agility)
      memory.loop.tune(axis, tuning, Law::by_axis, agility);
    if (sensed.is_on_pad || agility < least_agility) memory.loop.integral.*axis = 0;
  }
  return memory.loop.follow(memory.wanted_spin, sensed.spin, sensed.duration);
}

}  // namespace periapse::krpc
