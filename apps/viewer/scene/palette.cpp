#include "scene/palette.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "scene/colours.hpp"

namespace periapse::viewer {
namespace {

/// A biome map's colours are a key, chosen to tell its biomes apart, so they only tint the ground.
constexpr double biome_map_tint = 0.4;

/// From 0 at `-blur` to 1 at `blur`, as a smoothstep.
double soft_step(double value, double blur) {
  const double t = std::clamp(0.5 + 0.5 * value / blur, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// For a body with no conditions of its own: bands by height, and ice at the poles if it has air.
std::vector<Biome> plain_biomes(const Body& body, double lowest, double span) {
  std::vector<Biome> biomes;
  const auto band = [&](Colour colour, double share) {
    biomes.push_back({.name = {}, .colour = colour, .lowest = lowest + share * span});
  };
  if (body.atmosphere.depth > 0) {
    constexpr Colour ice{240, 244, 248};
    biomes.push_back({.name = {}, .colour = ice, .south = to_radians(74)});
    biomes.push_back({.name = {}, .colour = ice, .north = to_radians(-74)});
  }
  if (has_life(body)) {
    band({163, 154, 142}, 0.35);
    band({111, 131, 72}, 0.15);
    band({116, 160, 76}, 0);
  } else {
    const Colour dust = blend(body.colour, {160, 160, 160}, body.atmosphere.depth > 0 ? 0.2 : 0.45);
    band(dust, 0.6);
    band(blend(dust, {0, 0, 0}, 0.1), 0.3);
    band(blend(dust, {0, 0, 0}, 0.2), 0);
  }
  return biomes;
}

/// A shore's biome is the whole coastal plain, but only the edge of it is sand.
Biome narrowed_to_beach(Biome biome) {
  constexpr double highest_shore = 100;  // m
  constexpr double highest_beach = 9;
  if (biome.highest < highest_shore) biome.highest = std::min(biome.highest, highest_beach);
  return biome;
}

/// `ragged`, from -1 to 1, shifts the edges.
double region_share(const Biome& biome, Vec3 middle, Vec3 up, double latitude, double ragged) {
  constexpr double latitude_blur = to_radians(2.5);
  const double shifted = latitude * (1 + 0.03 * ragged);
  double share = 1;
  if (biome.south > -pi / 2) share *= soft_step(shifted - biome.south, latitude_blur);
  if (biome.north < pi / 2) share *= soft_step(biome.north - shifted, latitude_blur);
  if (biome.radius == infinity) return share;
  // A chord serves for the arc, within the blur.
  return share * soft_step(1 + 0.15 * ragged - length(up - middle) / biome.radius, 0.35);
}

}  // namespace

Palette::Palette(const Body& body, const GroundModel& ground) : map_(body.terrain.biome_map) {
  const double lowest = body.terrain.has_ocean ? 0 : ground.lowest();
  span_ = std::max(ground.highest() - lowest, 1000.0);
  const std::vector<Biome>& own = body.terrain.biomes;
  if (own.empty()) map_ = nullptr;
  for (const Biome& biome : own) map_colours_.push_back(to_linear(biome.colour));
  for (const Biome& biome : own.empty() || map_ ? plain_biomes(body, lowest, span_) : own) {
    const double across = std::cos(biome.latitude);
    coats_.push_back({has_life(body) ? narrowed_to_beach(biome) : biome,
                      to_linear(biome.colour),
                      {across * std::cos(biome.longitude), across * std::sin(biome.longitude),
                       std::sin(biome.latitude)}});
  }
}

Vec3 Palette::colour(Vec3 up, double height, double slope) const {
  const double latitude = std::asin(std::clamp(up.z, -1.0, 1.0));
  // As in the world, edges wander with the height, and so follow the land.
  const double ragged = -std::cos(12 * pi * height / span_);
  Vec3 sum;
  double bare = 1;  // the share that no coat has covered yet
  for (std::size_t i = 0; i + 1 < coats_.size(); ++i) {
    const auto& [biome, colour, middle] = coats_[i];
    // A crater shows by its shape.
    double share = biome.is_crater ? 0 : bare * height_share(biome, height);
    if (share == 0) continue;
    if (biome.least_slope > 0) share *= soft_step(slope / biome.least_slope - 1, 0.4);
    share *= region_share(biome, middle, up, latitude, ragged);
    sum += colour * share;
    bare -= share;
  }
  sum += coats_.back().colour * bare;
  return map_ ? sum + (mapped_colour(up) - sum) * biome_map_tint : sum;
}

double Palette::height_share(const Biome& biome, double height) const {
  // Edges near altitude 0 stay narrow, as a beach or a dry lake's shore is.
  const auto blur = [&](double edge) { return std::clamp(0.7 * std::abs(edge), 0.5, span_ / 7); };
  return soft_step(height - biome.lowest, blur(biome.lowest)) *
         soft_step(biome.highest - height, blur(biome.highest));
}

/// Bilinear.
Vec3 Palette::mapped_colour(Vec3 up) const {
  const auto columns = static_cast<double>(map_->columns);
  const auto rows = static_cast<double>(map_->rows);
  // A whole turn is added to keep the column positive.
  const double x = (std::atan2(up.y, up.x) / (2 * pi) + 1.5) * columns - map_->column_offset;
  const double y =
      std::max(std::acos(std::clamp(up.z, -1.0, 1.0)) / pi * rows - map_->row_offset, 0.0);
  const auto sample = [&](double column, double row) {
    return map_colours_[map_->biomes[static_cast<std::size_t>(std::min(row, rows - 1)) *
                                         map_->columns +
                                     static_cast<std::size_t>(column) % map_->columns]];
  };
  const auto in_row = [&](double row) {
    return sample(x, row) + (sample(x + 1, row) - sample(x, row)) * (x - std::floor(x));
  };
  return in_row(y) + (in_row(y + 1) - in_row(y)) * (y - std::floor(y));
}

}  // namespace periapse::viewer
