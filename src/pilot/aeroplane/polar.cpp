#include "pilot/aeroplane/polar.hpp"

#include <algorithm>
#include <cmath>

#include "core/elementary.hpp"
#include "flight/flaps.hpp"

namespace periapse::aeroplane {
namespace {

constexpr std::array<double, Polar::size> polar_machs = {0,   0.1, 0.2, 0.3, 0.45, 0.6, 0.85, 1,
                                                         1.1, 1.4, 2,   3,   5,    8,   14};
constexpr PolarCurve::Values polar_attacks = [] {
  PolarCurve::Values angles = {-10, -4, 0, 2, 4, 7, 10, 15, 20, 25, 30, 40};
  for (double& angle : angles) angle = to_radians(angle);
  return angles;
}();
constexpr std::size_t level_index = 2;  // of no attack
constexpr std::size_t moderate_index = 6;

struct Bracket {
  std::size_t low = 0;
  double share = 0;  // of the way to the next
};

template <std::size_t count>
Bracket bracket_in(const std::array<double, count>& keys, double value) {
  std::size_t low = 0;
  while (low + 2 < count && keys[low + 1] < value) ++low;
  return {low, std::clamp((value - keys[low]) / (keys[low + 1] - keys[low]), 0.0, 1.0)};
}

double blend(double from, double to, double share) { return from + (to - from) * share; }

}  // namespace

AirForces PolarCurve::at(double attack) const {
  const auto [low, share] = bracket_in(polar_attacks, attack);
  return {blend(lift[low], lift[low + 1], share), blend(drag[low], drag[low + 1], share)};
}

double PolarCurve::attack_for(double wanted, double thrust) const {
  const auto total = [&](std::size_t i) { return lift[i] + thrust * polar_attacks[i]; };
  if (wanted <= total(0)) return polar_attacks[0];
  std::size_t best = 0;
  for (std::size_t i = 1; i < size; ++i) {
    if (total(i) >= wanted)
      return blend(polar_attacks[i - 1], polar_attacks[i],
                   (wanted - total(i - 1)) / (total(i) - total(i - 1)));
    if (total(i) > total(best)) best = i;
  }
  return polar_attacks[best];
}

/// The mean of the angles, weighted by a high power of their ratios, which unlike the best of them
/// moves smoothly with the Mach number.
double PolarCurve::best_glide() const {
  double sum = 0;
  double weights = 1e-300;
  for (std::size_t i = level_index; i < size; ++i) {
    double weight = std::clamp(lift[i] / std::max(drag[i], 1e-9), 0.0, 1e3);
    for (int squaring = 0; squaring < 4; ++squaring) weight *= weight;
    sum += weight * polar_attacks[i];
    weights += weight;
  }
  return sum / weights;
}

double PolarCurve::trim_limit(double help) const {
  for (std::size_t i = level_index + 1; i + 1 < size; ++i) {
    if (untrimmed[i + 1] <= help) continue;
    if (untrimmed[i] >= help) return polar_attacks[i];
    return blend(polar_attacks[i], polar_attacks[i + 1],
                 (help - untrimmed[i]) / (untrimmed[i + 1] - untrimmed[i]));
  }
  return polar_attacks.back();
}

double PolarCurve::dive_limit(double help) const {
  if (untrimmed[0] <= help) return polar_attacks[0];
  if (untrimmed[1] <= help) return polar_attacks[1];
  const double spare = std::max(help - untrimmed[level_index], 0.0);
  return polar_attacks[1] * std::max(spare / (spare + untrimmed[1] - help), 0.2);
}

PolarCurve Polar::at(double mach) const {
  const auto [low, share] = bracket_in(polar_machs, mach);
  const PolarCurve& slower = curves[low];
  const PolarCurve& faster = curves[low + 1];
  PolarCurve curve;
  for (std::size_t i = 0; i < PolarCurve::size; ++i) {
    curve.lift[i] = blend(slower.lift[i], faster.lift[i], share);
    curve.drag[i] = blend(slower.drag[i], faster.drag[i], share);
    curve.untrimmed[i] = blend(slower.untrimmed[i], faster.untrimmed[i], share);
  }
  return curve;
}

Polar measure_polar(Craft craft, const std::vector<bool>& left_out, Vec3 centre,
                    TrimShares shares) {
  // Drag changes little with the Reynolds number, so one serves for the whole flight.
  constexpr double speed = 100;
  constexpr double density = 1;
  constexpr double pressure = density * speed * speed / 2;
  const Rotation from_axes = craft.parts[craft.control].pose.rotation;
  Airframe airframe(craft, left_out);
  Flaps flaps(craft, airframe);
  flaps.balance({centre, from_axes.inverse().matrix()}, airframe);

  Polar polar;
  for (std::size_t row = 0; row < Polar::size; ++row) {
    for (std::size_t i = 0; i < PolarCurve::size; ++i) {
      const elementary::SinCos attack = elementary::sin_cos(polar_attacks[i]);
      const Vec3 path{0, attack.sin, attack.cos};
      const auto load_with = [&](double input) {
        flaps.deflect({input, 0, 0}, airframe);
        const Load load =
            airframe.load({from_axes * path * speed, density, polar_machs[row]}, centre);
        return Load{from_axes.inverse() * load.force / pressure,
                    from_axes.inverse() * load.torque / pressure};
      };
      const Load neutral = load_with(0);
      const double moment = neutral.torque.x;
      const double against = moment > 0 ? -1 : 1;
      const double authority = std::max(against * (load_with(against).torque.x - moment), 1e-9);
      const Vec3 force = load_with(against * std::min(1.0, std::abs(moment) / authority)).force;
      PolarCurve& curve = polar.curves[row];
      curve.lift[i] = dot(force, {0, -attack.cos, attack.sin});
      curve.drag[i] = -dot(force, path);
      const bool is_stable = moment * polar_attacks[i] <= 0;
      curve.untrimmed[i] =
          std::abs(moment) - (is_stable ? shares.stable : shares.unstable) * authority;
      if (i == moderate_index && neutral.force.y < 0)
        polar.instability = std::max(polar.instability, -moment / neutral.force.y);
    }
  }
  return polar;
}

}  // namespace periapse::aeroplane
