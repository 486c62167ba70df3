// Each part has one temperature, that of its skin: the air warms it, and it radiates.
#pragma once

#include <array>

#include "aero/surfaces.hpp"
#include "periapse/atmosphere.hpp"

namespace periapse {

/// In K: what a speed through the air adds up to, behind a detached shock.
double shock_temperature(double speed, double mach);

/// The greatest of any part's temperature over its limit.
double heat_of(const Craft& craft);

/// Lets the parts radiate in a vacuum for any length of time, in closed form.
void cool(Craft& craft, double duration);

class Heating {
 public:
  Heating(const Craft& craft, const Surfaces& surfaces, const std::vector<bool>& shielded);

  /// `velocity` is through the air, in the craft's frame. Heat shields lose what they ablate, and
  /// the parts that pass their limit are added to `burned`.
  void warm(Craft& craft, const Air& air, Vec3 velocity, double duration,
            std::vector<PartIndex>& burned);

 private:
  struct HeatedPart {
    PartIndex part = 0;
    Mat3 to_part;  // from the craft's frame
    Vec3 centre;
    FaceValues exposed;   // m2
    FaceValues outline;   // m2, whatever covers it
    double wetted = 0;    // m2
    double radiance = 0;  // W/K4
    double capacity = 0;  // J/K
    double limit = 0;     // K
    bool ablates = false;
    double heated = 0;  // m2 that take the full flux, in the flow of `shadow_key_`
  };

  /// A part as the flow meets it.
  struct Disc {
    std::size_t skin;
    double depth;  // m behind the origin
    Vec3 across;   // its centre, less the depth
    double radius;
  };

  using Key = std::array<double, 4>;  // a rounded direction, and 1 if there is a shock

  void cast_shadows(const Key& key);

  std::vector<HeatedPart> parts_;  // of the parts that are not shielded
  std::vector<Disc> discs_;
  Key shadow_key_{};
};

}  // namespace periapse
