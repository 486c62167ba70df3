// The settings of the air's forces and heat. docs/aerodynamics.md and flight.md have the formulas.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "periapse/key_curve.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct LiftCurves {
  std::string name;
  KeyCurve lift;  // by the sine of the angle of attack
  KeyCurve lift_by_mach;
  KeyCurve drag;
  KeyCurve drag_by_mach;
};

/// How air of density d heats a skin that meets it at speed v, both in SI units. A slow law blends
/// into a hypersonic one.
struct Convection {
  // The slow coefficient is factor (base + v^speed_power) d^density_power, in W/(m2 K).
  double factor = 4;
  double base = 8.14;
  double speed_power = 1;
  double density_power = 0.5;
  double shock_factor = 1;  // the shock's temperature is this times v, in K
  // The hypersonic coefficient is 1e-7 factor v^speed_power d^density_power.
  double hypersonic_factor = 7;
  double hypersonic_speed_power = 3;
  double hypersonic_density_power = 0.5;
  double hypersonic_shock_factor = 21;  // the shock's temperature is half this times v^shock_power
  double hypersonic_shock_power = 0.75;
  double blend_start = 2;  // Mach numbers
  double blend_end = 5;
  double blend_power = 3;
};

/// What the game keeps in Physics.cfg.
struct Physics {
  /// With the figures of KSP 1.12.
  Physics();
  /// The same, shared.
  static const std::shared_ptr<const Physics>& stock();

  double drag_multiplier = 8;
  double drag_cube_multiplier = 0.1;
  double angular_drag_multiplier = 2;
  double lift_multiplier = 0.036;
  double lift_drag_multiplier = 0.015;
  double body_lift_multiplier = 18;
  KeyCurve drag_tip;  // these five by Mach number
  KeyCurve drag_surface;
  KeyCurve drag_tail;
  KeyCurve drag_by_mach;
  KeyCurve drag_coefficient_power;
  KeyCurve drag_coefficient;  // by a cube's own
  KeyCurve drag_by_reynolds;  // by density times speed
  std::vector<LiftCurves> lifting_surfaces;
  Convection convection;
};

}  // namespace periapse
