// What a pilot knows of an aircraft: how it flies, and how it stands on its wheels.
#pragma once

#include "periapse/atmosphere.hpp"
#include "pilot/aeroplane/polar.hpp"

namespace periapse::aeroplane {

struct Aircraft {
  Polar polar;
  double mass = 1;            // kg
  double pitch_torque = 0;    // N m that its reaction wheels have the charge to keep up
  double stance = 0;          // rad of pitch, as it stands
  double tail_strike = 0;     // rad of pitch at which its tail meets the ground
  double gear_height = 0;     // m from its wheels up to its centre of mass
  double tail_heaviness = 0;  // m by which its centre of mass is behind its main wheels
  double brake_force = 0;     // N
  double gimbal_arm = 0;      // m: the pitching moment that its gimbals can give, over its thrust

  /// In rad: the greatest angle of attack that it can hold, with that thrust in N.
  [[nodiscard]] double trim_limit(const PolarCurve& curve, double dynamic_pressure,
                                  double thrust = 0) const;
  /// In rad: the most negative one.
  [[nodiscard]] double dive_limit(const PolarCurve& curve, double dynamic_pressure) const;
  /// In rad: the greatest at which to leave the ground or to meet it.
  [[nodiscard]] double ground_attack() const;
  /// In m/s: the least at which it flies level at that angle; infinite if that is supersonic.
  [[nodiscard]] double level_speed(const Air& air, double gravity, double attack) const;
};

/// Whether the part is a wheel under the belly of the craft.
bool is_landing_gear(const Craft& craft, const Part& part);

/// As it flies: with its gear, its doors and its panels stowed, and without the parts that the
/// stages from `shed_stage` up drop.
Aircraft survey_aircraft(Craft craft, int shed_stage = Craft::stage_limit);

void persist(auto& field, Aircraft& it) {
  field("polar", it.polar);
  field("mass", it.mass);
  field("pitch_torque", it.pitch_torque);
  field("stance", it.stance);
  field("tail_strike", it.tail_strike);
  field("gear_height", it.gear_height);
  field("tail_heaviness", it.tail_heaviness);
  field("brake_force", it.brake_force);
  field.added("gimbal_arm", it.gimbal_arm);
}

}  // namespace periapse::aeroplane
