#include "charts/ground_colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace periapse {
namespace {

bool is_icy(Colour colour) { return std::min({colour.red, colour.green, colour.blue}) > 190; }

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
  const double share = highest_ > lowest_ ? (point.height - lowest_) / (highest_ - lowest_) : 0.3;
  const Colour colour = point.biome != nullptr ? point.biome->colour : plain_;
  return channels(colour) * (0.88 + 0.4 * std::clamp(share, 0.0, 1.0));
}

Vec3 GroundColours::sea(const GroundPoint& point) const {
  const bool is_frozen = point.biome != nullptr && is_icy(point.biome->colour);
  return is_frozen ? channels(point.biome->colour) * 0.86 : channels(water(-point.height));
}

Colour GroundColours::water(double depth) const {
  const std::array ramp = {mix(sea_, {170, 225, 235}, 0.5), sea_, mix(sea_, {4, 10, 36}, 0.68)};
  return along(ramp, std::sqrt(std::max(0.0, depth) / deepest_));
}

}  // namespace periapse
