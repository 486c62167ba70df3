// The motion of a rigid body that feels no torque, in closed form.
#pragma once

#include <optional>

#include "periapse/rotation.hpp"

namespace periapse {

struct Turning {
  Rotation attitude;  // from the body's frame to inertial axes
  Vec3 spin;          // rad/s, in inertial axes
};

/// An immutable function from time to attitude, which costs the same for any time.
class FreeRotation {
 public:
  FreeRotation() = default;
  /// `inertia` is in the body's frame. If it is singular, the body turns steadily.
  FreeRotation(const Mat3& inertia, const Turning& start);

  /// `seconds` may be negative. At 0 this is the start, to the bit.
  [[nodiscard]] Turning after(double seconds) const;

 private:
  /// The path of the angular momentum through principal axes, of which it circles z, and y has the
  /// middle moment. Its direction is (width cn u, width sqrt(1 + n) sn u, height dn u).
  struct Polhode {
    Vec3 rates;  // rad/s: the size of the momentum over each moment of inertia
    double width = 0;
    double height = 0;
    double characteristic = 0;       // n
    double complement = 1;           // of the elliptic modulus
    double phase = 0;                // u at the start
    double frequency = 0;            // of u, in 1/s
    double half_period = 0;          // of u: 2 K
    double half_period_deficit = 0;  // see `elliptic::third_kind_deficit`

    Polhode(Vec3 axis_rates, Vec3 direction);
    /// The attitude of the principal axes in a fixed frame whose z lies along the momentum.
    [[nodiscard]] Turning at(double seconds) const;
  };

  Turning start_;
  std::optional<Polhode> polhode_;  // none if the spin is steady
  Rotation body_to_principal_;
  Rotation momentum_to_inertial_;
};

}  // namespace periapse
