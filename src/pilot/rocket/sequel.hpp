#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// What the steps after the present one ask of the vessel.
struct Sequel {
  bool ascends = false;
  bool lands_in_air = false;
  /// In m/s, roughly and generously: from when it is next in orbit.
  double delta_v = 0;

  explicit Sequel(const Cockpit& cockpit);
};

}  // namespace periapse
