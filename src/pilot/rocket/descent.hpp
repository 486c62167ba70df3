// The guidance of a powered descent, for one tick: braking to a gate, and sinking to a site.
#pragma once

#include "pilot/rocket/landing_site.hpp"

namespace periapse {

inline constexpr double gate_height = 300;  // m, at which braking should end
inline constexpr double slanting_speed =
    30;  // m/s along the ground, above which it cannot sink upright

class Descent {
 public:
  /// `is_lean` saves fuel by braking late and hard, with little thrust in reserve.
  Descent(Cockpit& cockpit, LandingSite& site, bool is_lean);

  /// In m/s along the ground.
  [[nodiscard]] Vec3 drift() const { return drift_; }

  /// The upward acceleration that keeps it on a profile from which it can still stop.
  [[nodiscard]] double wanted_lift(double height) const;
  /// Where the air has left it much of its speed along the ground, it must brake in time for that
  /// too: along its path, to a stop at the gate.
  [[nodiscard]] double slanting_throttle() const;

  Vec3 braking_push();
  /// Sets the attitude and the throttle. The craft reaches `stance` m below its centre.
  void sink(double stance);

 private:
  [[nodiscard]] bool has_air() const { return body_.atmosphere.depth > 0; }
  /// In feeble gravity it would bounce high, so it arrives as from a fall of 1.5 m.
  [[nodiscard]] double creep_speed() const;
  [[nodiscard]] double wanted_lift(double height, double creep) const;
  [[nodiscard]] double lift_while_drifting(double height, double wanted_drift) const;
  [[nodiscard]] bool can_divert(double height) const;
  void divert(Vec3 sideways);
  Vec3 drift_to_site(double rate);

  Cockpit& cockpit_;
  LandingSite& site_;
  const Instruments& gauges_;
  const Body& body_;
  Vec3 drift_;
  bool is_lean_;
};

}  // namespace periapse
