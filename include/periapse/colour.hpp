#pragma once

#include <cstdint>

namespace [[gnu::visibility("default")]] periapse {

/// sRGB.
struct Colour {
  std::uint8_t red = 160;
  std::uint8_t green = 160;
  std::uint8_t blue = 160;

  friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

}  // namespace periapse
