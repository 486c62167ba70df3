// An aircraft's lift and drag, by Mach number and angle of attack.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "periapse/craft.hpp"

namespace periapse::aeroplane {

/// In m2: the forces over the dynamic pressure, with the control surfaces set to trim.
struct AirForces {
  double lift = 0;
  double drag = 0;
};

/// The polar at one Mach number. Angles of attack are in rad.
struct PolarCurve {
  static constexpr std::size_t size = 12;
  using Values = std::array<double, size>;

  Values lift{};
  Values drag{};
  Values untrimmed{};  // m3: the pitching moment that the surfaces cannot safely cancel

  [[nodiscard]] AirForces at(double attack) const;
  /// The angle at which the lift, with that of a thrust along the nose, is `wanted`; or else at
  /// which it is greatest. Both are over the dynamic pressure.
  [[nodiscard]] double attack_for(double wanted, double thrust = 0) const;
  /// The angle of the greatest lift for the drag.
  [[nodiscard]] double best_glide() const;
  /// The greatest angle that it can hold, when other actuators can add this moment, in m3.
  [[nodiscard]] double trim_limit(double help) const;
  /// The same, with its nose down; it is negative.
  [[nodiscard]] double dive_limit(double help) const;
};

struct Polar {
  static constexpr std::size_t size = 15;

  std::array<PolarCurve, size> curves{};
  /// In m: the furthest that the air's force acts ahead of the centre of mass, at a moderate angle
  /// of attack. If it is positive, the aircraft is unstable in pitch.
  double instability = 0;

  [[nodiscard]] PolarCurve at(double mach) const;
};

/// The shares of the surfaces' stroke that may go to trim. The rest is for roll, and to catch a
/// craft that would tumble.
struct TrimShares {
  double stable = 0.75;
  double unstable = 0.5;
};

/// In the flight's own force model, about `centre`, and without the parts that are `left_out`.
Polar measure_polar(Craft craft, const std::vector<bool>& left_out, Vec3 centre, TrimShares shares);

void persist(auto& field, PolarCurve& it) {
  field("lift", it.lift);
  field("drag", it.drag);
  field("untrimmed", it.untrimmed);
}

void persist(auto& field, Polar& it) {
  for (std::size_t i = 0; i < Polar::size; ++i) field(std::to_string(i), it.curves[i]);
  field("instability", it.instability);
}

}  // namespace periapse::aeroplane
