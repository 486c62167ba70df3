#include "scene/colours.hpp"

#include <algorithm>
#include <array>

namespace periapse::viewer {

Colour blend(Colour from, Colour to, double share) {
  const auto mix = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lerp(a, b, std::clamp(share, 0.0, 1.0)));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Colour spectrum(double share) {
  constexpr std::array<Colour, 5> stops = {
      {{66, 110, 230}, {52, 196, 214}, {110, 214, 96}, {250, 206, 62}, {240, 66, 52}}};
  const double place = share > 0 ? std::min(share, 1.0) * 4 : 0;
  const auto stop = static_cast<std::size_t>(std::min(place, 3.0));
  return blend(stops.at(stop), stops.at(stop + 1), place - static_cast<double>(stop));
}

Vec3 to_linear(Colour colour) {
  const auto decode = [](double value) { return std::pow(value / 255, 2.2); };
  return {decode(colour.red), decode(colour.green), decode(colour.blue)};
}

}  // namespace periapse::viewer
