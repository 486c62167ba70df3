// The parts' skins in air, which warms them as they radiate. Their insides are in conduction.hpp.
#pragma once

#include <array>
#include <span>

#include "aero/surfaces.hpp"
#include "periapse/atmosphere.hpp"
#include "periapse/exposure.hpp"

namespace periapse {

/// In K: what a speed through the air adds up to, behind a detached shock.
double shock_temperature(const Convection& law, double speed, double mach);

class Heating {
 public:
  Heating(const Craft& craft, const Surfaces& surfaces, const std::vector<bool>& shielded);

  /// `velocity` is through the air, in the craft's frame, and `radiant` is as
  /// `radiant_temperature`. Heat shields lose what they ablate, and the parts that pass their limit
  /// are added to `burned`.
  void warm(Craft& craft, const Air& air, Vec3 velocity, double radiant, double duration,
            std::vector<PartIndex>& burned);

  /// Adds the flows that `warm` would act on to each part's reading.
  void read(Craft& craft, const Air& air, Vec3 velocity, double radiant,
            std::span<HeatReading> readings);

  /// Call it when a part has moved.
  void forget_shadows() { shadow_key_ = {}; }

 private:
  struct HeatedPart {
    PartIndex part = 0;
    Vec3 centre;          // in its own frame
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

  struct Stream {
    double temperature;  // K
    double convection;   // W/(m2 K)
  };

  /// It casts the shadows again if the flow has turned.
  Stream meet(const Craft& craft, const Air& air, Vec3 velocity);
  void cast_shadows(const Craft& craft, const Key& key);

  std::vector<HeatedPart> parts_;  // of the parts that are not shielded
  std::vector<Disc> discs_;
  Key shadow_key_{};
};

}  // namespace periapse
