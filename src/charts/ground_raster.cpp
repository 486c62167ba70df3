#include "charts/ground_raster.hpp"

#include <algorithm>
#include <cmath>

#include "celestial/spin.hpp"
#include "core/parallel.hpp"

namespace periapse {
namespace {

constexpr double shaded_grade = 0.33;  // what the land's r.m.s. grade is exaggerated to
constexpr double most_exaggeration = 40;

double latitude_of_row(int y, int rows) { return pi / 2 - pi * (y + 0.5) / rows; }

}  // namespace

GroundRaster::GroundRaster(const World& world, BodyId body, int width, Executor* executor)
    : body_(world.system()[body]),
      width_(width),
      height_(width / 2),
      points_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_)) {
  const auto columns = static_cast<std::size_t>(width_);
  for_each_chunk(executor, points_.size(), columns, [&](std::size_t first, std::size_t /*last*/) {
    const double latitude = latitude_of_row(static_cast<int>(first / columns), height_);
    for (std::size_t x = 0; x < columns; ++x) {
      const double longitude = 2 * pi * (static_cast<double>(x) + 0.5) / width_ - pi;
      points_[first + x] = world.ground_toward(body, direction_of(latitude, longitude));
    }
  });
  const auto [low, high] = std::ranges::minmax(points_, {}, &GroundPoint::height);
  lowest_ = low.height;
  highest_ = high.height;

  double squares = 0;
  double land = 0;
  for (int y = 0; y < height_; y += 4) {
    for (int x = 0; x < width_; x += 4) {
      squares += land_share(x, y) * dot(grade_at(x, y), grade_at(x, y));
      land += land_share(x, y);
    }
  }
  if (squares > 0)
    exaggeration_ = std::min(shaded_grade / std::sqrt(squares / land), most_exaggeration);
}

const GroundPoint& GroundRaster::at(int x, int y) const {
  const int index = std::clamp(y, 0, height_ - 1) * width_ + (x + width_) % width_;
  return points_[static_cast<std::size_t>(index)];
}

/// East and north, by Horn's (1981) weighted differences. Near the poles a column is taken as wider
/// than it is, or the map's stretching would turn small steps into long streaks.
Vec3 GroundRaster::grade_at(int x, int y) const {
  const auto height = [&](int east, int north) { return at(x + east, y - north).height; };
  const auto column = [&](int i) { return height(i, -1) + 2 * height(i, 0) + height(i, 1); };
  const auto row = [&](int i) { return height(-1, i) + 2 * height(0, i) + height(1, i); };
  const double tall = pi * body_.radius / height_;
  const double wide = tall * std::max(std::cos(latitude_of_row(y, height_)), 0.35);
  return {(column(1) - column(-1)) / (8 * wide), (row(1) - row(-1)) / (8 * tall), 0};
}

/// The share of a pixel that is dry, if the ground is a plane across it.
double GroundRaster::land_share(int x, int y) const {
  if (!body_.terrain.has_ocean || lowest_ >= 0) return 1;
  const double rise = length(grade_at(x, y)) * pi * body_.radius / height_;
  const double height = at(x, y).height;
  if (std::abs(height) >= rise / 2) return height < 0 ? 0 : 1;
  return 0.5 + height / rise;
}

/// Lambert's law with the light in the north-west, as cartographers have it; 1 on level ground.
double GroundRaster::light_at(int x, int y) const {
  const Vec3 light = normalized({-1, 1, 1.25});
  const Vec3 normal = normalized(Vec3{0, 0, 1} - grade_at(x, y) * exaggeration_);
  return 0.3 + 0.7 * std::max(0.0, dot(normal, light)) / light.z;
}

Canvas::Image GroundRaster::shaded(const GroundColours& colours) const {
  Canvas::Image image{0, 0, width_, height_, {}};
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      // A little of each neighbour softens the edges of biomes.
      const auto land = [&](int dx, int dy) {
        const GroundPoint& near = at(x + dx, y + dy);
        return colours.land(colours.is_sea(near) ? at(x, y) : near);
      };
      const Vec3 ground =
          land(0, 0) / 2 + (land(-1, 0) + land(1, 0) + land(0, -1) + land(0, 1)) / 8;
      const double light = light_at(x, y);
      const double dry = land_share(x, y);
      const Vec3 sea = colours.sea(at(x, y)) * std::lerp(1.0, light, 0.16);
      image.pixels.push_back(pack_pixel(ground * (light * dry) + sea * (1 - dry), 1));
    }
  }
  return image;
}

Canvas::Image GroundRaster::tinted(const std::function<Colour(double)>& tint, int shrink) const {
  Canvas::Image image{0, 0, width_ / shrink, height_ / shrink, {}};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Vec3 sum;
      for (int i = 0; i < shrink * shrink; ++i)
        sum += channels(tint(at(x * shrink + i % shrink, y * shrink + i / shrink).height));
      image.pixels.push_back(pack_pixel(sum / (shrink * shrink), 1));
    }
  }
  return image;
}

}  // namespace periapse
