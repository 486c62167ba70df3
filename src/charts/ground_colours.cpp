#include "charts/ground_colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace periapse {
namespace {

bool is_icy(Colour colour) { return std::min({colour.red, colour.green, colour.blue}) > 190; }

/// A biome's colour may be a pure one. This takes some saturation from it, and leaves even white
/// room to be brightened by the light.
Vec3 softened(Colour colour) {
  constexpr double knee = 150;
  const Vec3 own = channels(colour);
  const double grey = dot(own, {0.3, 0.59, 0.11});
  const Vec3 paler = own * 0.82 + Vec3{grey, grey, grey} * 0.18;
  const double most = std::max({paler.x, paler.y, paler.z});
  return most > knee ? paler * ((knee + (most - knee) / 2) / most) : paler;
}

}  // namespace

GroundColours::GroundColours(const Body& body, const GroundModel& ground)
    : has_ocean_(body.terrain.has_ocean),
      plain_(body.colour),
      sea_(mix(body.colour, {20, 70, 150}, 0.55)),
      lowest_(body.terrain.has_ocean ? 0 : ground.lowest()),
      highest_(ground.highest()),
      deepest_(std::max(1.0, -ground.lowest())) {
  // Such a body has the colour of its sea.
  if (body.terrain.has_ocean && ground.lowest() < 0) plain_ = mix(plain_, {150, 140, 90}, 0.8);
}

Vec3 GroundColours::land(const GroundPoint& point) const {
  const double share =
      highest_ > lowest_ ? (point.height - lowest_) / (highest_ - lowest_) : 1.0 / 3;
  const Vec3 colour = point.biome != nullptr ? softened(point.biome->colour) : channels(plain_);
  return colour * (0.92 + 0.24 * std::clamp(share, 0.0, 1.0));
}

Vec3 GroundColours::sea(const GroundPoint& point) const {
  const bool is_frozen = point.biome != nullptr && is_icy(point.biome->colour);
  return is_frozen ? softened(point.biome->colour) : channels(water(-point.height));
}

Colour GroundColours::water(double depth) const {
  const std::array ramp = {mix(sea_, {170, 225, 235}, 0.5), sea_, mix(sea_, {4, 10, 36}, 0.68)};
  return along(ramp, std::sqrt(std::max(0.0, depth) / deepest_));
}

}  // namespace periapse
