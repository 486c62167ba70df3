#pragma once

#include "periapse/colour.hpp"
#include "periapse/math.hpp"

namespace periapse::viewer {

/// A colour with its opacity.
struct Ink {
  Colour colour;
  std::uint8_t alpha = 255;

  [[nodiscard]] Ink faded(double share) const {
    return {colour, static_cast<std::uint8_t>(alpha * share)};
  }
};

Colour blend(Colour from, Colour to, double share);
/// From blue at 0, through green and yellow, to red at 1.
Colour spectrum(double share);
Vec3 to_linear(Colour colour);

}  // namespace periapse::viewer
