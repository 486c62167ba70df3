// A body's ground as equirectangular images.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "charts/canvas.hpp"
#include "charts/ground_colours.hpp"

namespace periapse {

/// One sample of the ground for each pixel: rows from north to south, columns east from 180° W.
class GroundRaster {
 public:
  GroundRaster(const World& world, BodyId body, int width, Executor* executor);

  /// Biomes and the sea, with hill shading.
  [[nodiscard]] Canvas::Image shaded(const GroundColours& colours) const;
  /// With the colour that `tint` gives each height, and a side of `shrink` samples to a pixel.
  [[nodiscard]] Canvas::Image tinted(const std::function<Colour(double)>& tint, int shrink) const;

  [[nodiscard]] double lowest() const { return lowest_; }
  [[nodiscard]] double highest() const { return highest_; }

 private:
  /// Columns wrap round, and rows stop at the poles.
  [[nodiscard]] const GroundPoint& at(int x, int y) const;
  [[nodiscard]] Vec3 grade_at(int x, int y) const;
  [[nodiscard]] double land_share(int x, int y) const;
  [[nodiscard]] double light_at(int x, int y) const;

  const Body& body_;
  int width_;
  int height_;
  std::vector<GroundPoint> points_;
  double lowest_ = 0;
  double highest_ = 0;
  double exaggeration_ = 1;  // of slopes, for the shading
};

}  // namespace periapse
