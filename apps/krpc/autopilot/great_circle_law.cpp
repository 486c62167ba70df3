// The law of kRPC from 0.6. Pitch and yaw are one problem, so that the nose takes the great circle
// in the least time, and roll is another.
#include <algorithm>

#include "autopilot/laws.hpp"
#include "periapse/portable_math.hpp"

namespace periapse::krpc {
namespace {

constexpr double cone_share = 0.5;        // of the bandwidth: the steepest approach that is tracked
constexpr double torque_memory = 0.5;     // s over which the gains follow a loss of torque
constexpr double feedforward_lag = 0.05;  // s
constexpr double flip_hold_angle = to_radians(35);  // these two are from the antipode of the aim
constexpr double flip_blend_angle = to_radians(50);
constexpr double flip_lead_spin = 0.004;  // rad/s, from which a flip goes on the way it is turning

/// From 0 at `start` to 1 at `end`, and level beyond them.
double ramp(double value, double start, double end) {
  if (start == end) return value > end ? 1 : 0;
  return std::clamp((value - start) / (end - start), 0.0, 1.0);
}

double smoothstep(double share) { return share * share * (3 - 2 * share); }

Vec3 by_axis(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// The input that gives this acceleration; none on an axis that has no torque.
Vec3 input_for(Vec3 acceleration, Vec3 agility) {
  for (const Axis axis : control_axes)
    acceleration.*axis = agility.*axis > 0 ? acceleration.*axis / agility.*axis : 0;
  return acceleration;
}

/// A figure that each axis has, for the unit vector `way`.
double along(Vec3 way, Vec3 figures) { return dot(by_axis(way, way), figures); }

/// The radius toward `way` of the ellipsoid that has these half-axes.
double radius_toward(Vec3 way, Vec3 radii) {
  double sum = 0;
  for (const Axis axis : control_axes) {
    if (way.*axis != 0) sum += way.*axis * way.*axis / (radii.*axis * radii.*axis);
  }
  return 1 / std::sqrt(sum);
}

struct Approach {
  Vec3 spin = {};          // rad/s
  Vec3 acceleration = {};  // rad/s2 that keep it on the profile
};

/// What pitch and yaw together, or roll alone, have to close.
struct Gap {
  Vec3 error;              // rad
  Vec3 spin;               // rad/s
  double attenuation = 0;  // rad
};

/// Aims at where the vessel would stop, at the speed from which it can: the least of the top spin,
/// the parabola of full braking, and a line that the rate loop's `bandwidth` can follow.
Approach approach(const Gap& gap, const Sensed& sensed, Vec3 bandwidth, Vec3 top_spin) {
  const Vec3 heading = normalized(gap.spin);
  const auto inverse = [](double value) { return value > 0 ? 1 / value : 0; };
  const double braking_time = length(gap.spin) / 2 * inverse(along(heading, sensed.agility));
  const double lag = inverse(along(heading, bandwidth));
  const Vec3 left = gap.error - gap.spin * std::max(braking_time, lag);
  const Vec3 way = normalized(left);
  const double agility = along(way, sensed.agility);
  if (!(agility > 0)) return {};

  const double cone = cone_share * along(way, bandwidth);
  double speed = std::sqrt(2 * agility * length(left));
  double slope = agility / speed;  // of the speed, by what is left
  const auto limit_to = [&](double limit, double its_slope) {
    if (limit >= speed) return;
    speed = limit;
    slope = its_slope;
  };
  limit_to(radius_toward(way, top_spin), 0);
  if (cone > 0) limit_to(cone * length(left), cone);
  if (!(speed > 1e-9)) return {};

  // The dead band is on the error itself, and takes the speed to nothing at half its angle.
  const double share = ramp(length(gap.error), gap.attenuation / 2, gap.attenuation);
  const double share_slope = share > 0 && share < 1 ? 2 / gap.attenuation : 0;
  // On the profile, what is left shrinks more slowly than the error, as the stopping distance does.
  const double closing = speed / (1 + slope * (lag > braking_time ? lag : speed / agility));
  const double opening = sensed.slew_rate - dot(normalized(gap.error), gap.spin);
  // Those rates hold only as far as the vessel has the speed, and is not overrunning it.
  const double attained = dot(way, gap.spin) / speed;
  const double tracking = std::clamp(attained, 0.0, 1.0);
  const double change = share * slope * (sensed.slew_rate - closing * tracking) +
                        speed * share_slope * opening * tracking;
  return {way * (speed * share), way * (change / std::max(attained, 1.0))};
}

/// Near the antipode of the aim every plane is as short, and the shortest swings with each wobble.
/// So a flip keeps the plane in which it began.
Vec3 commit_to_flip(Vec3 swing, Vec3 spin, std::optional<Vec3>& flip_axis) {
  const double from_antipode = pi - length(swing);
  if (from_antipode >= flip_blend_angle) {
    flip_axis.reset();
    return swing;
  }
  if (!flip_axis) flip_axis = normalized(length(spin) >= flip_lead_spin ? spin : swing);
  const double weight = smoothstep(ramp(from_antipode, flip_blend_angle, flip_hold_angle));
  const Vec3 shortest = normalized(swing);
  return normalized(shortest * (1 - weight) + *flip_axis * weight, shortest) * length(swing);
}

/// What is remembered of pitch and yaw belongs to axes that do not roll with the vessel.
void unroll(LawMemory& memory, double roll) {
  const Rotation back = Rotation::about({0, 0, -roll});
  memory.roll += roll;
  memory.loop.integral = back * memory.loop.integral;
  memory.feedforward = back * memory.feedforward;
  if (memory.flip_axis) memory.flip_axis = back * *memory.flip_axis;
}

void tune_for_torque(const Sensed& sensed, const Tuning& tuning, LawMemory& memory) {
  const double kept = portable::exp(-sensed.duration / torque_memory);
  for (const Axis axis : control_axes) {
    double& torque = memory.torque.*axis;
    torque = std::max(sensed.agility.*axis * sensed.inertia.*axis, torque * kept);
    if (tuning.is_automatic && sensed.agility.*axis > 0)
      memory.loop.tune(axis, tuning, Law::great_circle, torque / sensed.inertia.*axis);
  }
}

/// The input that cancels the coupling of the axes in Euler's equations.
Vec3 gyroscopic_input(const Sensed& sensed) {
  return input_for(cross(sensed.spin, by_axis(sensed.inertia, sensed.spin)),
                   by_axis(sensed.inertia, sensed.agility));
}

}  // namespace

Vec3 steer_great_circle(const Sensed& sensed, const Tuning& tuning, LawMemory& memory) {
  if (sensed.is_on_pad) memory.restart();
  tune_for_torque(sensed, tuning, memory);
  if (sensed.is_on_pad) return {};
  unroll(memory, sensed.spin.z * sensed.duration);
  memory.age += sensed.duration;

  const Vec3 error = swing_and_twist(sensed.offset);
  const Vec3 bandwidth = by_axis(memory.loop.proportional_gain, sensed.agility);
  const Vec3 swing = commit_to_flip(lateral(error), lateral(sensed.spin), memory.flip_axis);
  const Approach pointing =
      approach({swing, lateral(sensed.spin), to_radians(tuning.pointing_attenuation)}, sensed,
               bandwidth, tuning.top_spin);
  const double roll_weight =
      1 - ramp(to_degrees(length(swing)), tuning.roll_engage, tuning.roll_start);
  const Gap roll_gap{
      {0, 0, error.z * roll_weight}, {0, 0, sensed.spin.z}, to_radians(tuning.roll_attenuation)};
  const Approach rolling =
      sensed.holds_roll ? approach(roll_gap, sensed, bandwidth, tuning.top_spin) : Approach{};
  memory.wanted_spin = pointing.spin + rolling.spin;
  const Vec3 feedforward = input_for(pointing.acceleration + rolling.acceleration, sensed.agility);
  memory.feedforward +=
      (feedforward - memory.feedforward) * (1 - portable::exp(-sensed.duration / feedforward_lag));

  const double onset = smoothstep(ramp(memory.age, 0, std::max(tuning.soft_start_time, 0.0)));
  if (onset < 1) memory.loop.integral = {};
  if (sensed.holds_roll && roll_weight == 0) memory.loop.integral.z = 0;
  Vec3 input = memory.loop.follow(memory.wanted_spin, sensed.spin, sensed.duration);
  for (const Axis axis : control_axes) {
    if (!(sensed.agility.*axis > 0)) input.*axis = memory.loop.integral.*axis = 0;
  }
  return saturate(saturate(input + memory.feedforward) + gyroscopic_input(sensed)) * onset;
}

}  // namespace periapse::krpc
