// The settings of the aerodynamic model; docs/aerodynamics.md has the formulas.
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
};

}  // namespace periapse
