// What the air and the sun both need to know of a part's outside.
#pragma once

#include <algorithm>
#include <array>

#include "periapse/craft.hpp"

namespace periapse {

inline constexpr double stefan_boltzmann = 5.670374e-8;  // W/(m2 K4)

constexpr double fourth_power(double value) { return value * value * value * value; }

/// In m2, from the areas of a cube.
inline double wetted_area(const std::array<double, 6>& faces) {
  return std::max(faces[0] + faces[1] + faces[2] + faces[3] + faces[4] + faces[5], 1e-4);
}

/// In J/K. What a neighbour covers is no skin, though a part that is all covered keeps a little.
inline double skin_capacity(const PartType& type, const DragCube& whole, const DragCube& exposed) {
  return type.skin_heat_capacity *
         std::max(wetted_area(exposed.area), wetted_area(whole.area) / 10);
}

/// In K.
inline double internal_limit(const PartType& type) {
  return type.maximum_internal_temperature > 0 ? type.maximum_internal_temperature
                                               : type.maximum_temperature;
}

}  // namespace periapse
