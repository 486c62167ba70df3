// What a craft's RCS can do for its motion.
#pragma once

#include <string>

#include "periapse/craft.hpp"

namespace periapse {

/// In the vessel's axes, in a vacuum, from the thrusters that are on and have fuel, at their
/// limits.
class Thrusters {
 public:
  Thrusters(const Craft& craft, double mass);

  /// In m/s2: toward the nose, and in the worst of the six directions.
  [[nodiscard]] double forward() const { return along_.z; }
  [[nodiscard]] double weakest() const;
  /// Why they cannot push every way; empty if they can.
  [[nodiscard]] std::string fault() const;
  /// The `Controls::translation` for that acceleration, or for as much of it as there is. There
  /// must be no fault.
  [[nodiscard]] Vec3 translation_for(Vec3 acceleration) const;

 private:
  Vec3 along_;           // m/s2 at a full input on each axis,
  Vec3 against_;         // and at a full negative one
  std::string lacking_;  // a propellant that has run out
  bool has_any_off_ = false;
};

}  // namespace periapse
