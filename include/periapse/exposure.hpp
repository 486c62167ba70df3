// What heat and the sea are doing to one part.
#pragma once

#include "periapse/math.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Each flow is in W, and is positive as it warms the part.
struct HeatReading {
  double capacity = 0;         // J/K, of its inside, with what its tanks hold
  double stores_capacity = 0;  // of that, their share
  double skin_capacity = 0;
  double conduction = 0;  // from its neighbours
  double convection = 0;
  double radiation = 0;
  double internal = 0;  // of its engines, less what its ablator takes
  double skin_to_inside = 0;
};

/// A part floats as a block whose volume is spread evenly over its height.
struct BuoyancyReading {
  Vec3 centre;           // in the craft's frame
  double volume = 0;     // m3 that it displaces when it is all under
  double height = 0;     // m
  double depth = 0;      // m of its centre below the level of the sea; 0 on a body that has none
  double submerged = 0;  // from 0 to 1
};

}  // namespace periapse
