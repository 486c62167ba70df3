#include "charts/raster.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace periapse {
namespace {

constexpr Paint white_ink = solid({255, 255, 255});
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// How much of each pixel a white shape covers, on a black canvas of 100 by 100.
struct Coverage {
  std::vector<std::uint8_t> rgb;

  template <class Shape>
  explicit Coverage(const Shape& shape) : rgb(rasterise({100, 100, {0, 0, 0}, {shape}})) {}

  [[nodiscard]] double at(std::size_t x, std::size_t y) const {
    return rgb[3 * (100 * y + x)] / 255.0;
  }

  [[nodiscard]] double area() const {
    double sum = 0;
    for (const std::uint8_t sample : rgb) sum += sample;
    return sum / (3 * 255);
  }
};

TEST(Raster, CoversTheAreaOfADiscAndOfARing) {
  EXPECT_NEAR(Coverage(Canvas::Circle{{50.3, 49.6}, 30, {.fill = white_ink}}).area(), pi * 900, 3);
  EXPECT_NEAR(Coverage(Canvas::Circle{{50, 50}, 30, {white_ink, 2}}).area(), 2 * pi * 30 * 2, 2);
}

TEST(Raster, RoundsCapsAndJoins) {
  const Style pen{white_ink, 10};
  EXPECT_NEAR(Coverage(Canvas::Path{{{20, 50}, {80, 50}}, pen}).area(), 600 + 25 * pi, 1);
  EXPECT_NEAR(Coverage(Canvas::Path{{{50, 50}, {50, 50}}, pen}).area(), 25 * pi, 1);
  const Canvas::Path square{{{20, 20}, {80, 20}, {80, 80}, {20, 80}}, pen, true};
  EXPECT_NEAR(Coverage(square).area(), 70 * 70 - 50 * 50 - (100 - 25 * pi), 1);
}

TEST(Raster, FillsByTheNonZeroRule) {
  const Canvas::Path twice_round{
      {{10, 10}, {90, 10}, {90, 90}, {10, 90}, {10, 10}, {90, 10}, {90, 90}, {10, 90}},
      {.fill = white_ink}};
  EXPECT_EQ(Coverage(twice_round).area(), 80 * 80);
}

TEST(Raster, BlendsWithoutGammaAndOnceWhereALineCrossesItself) {
  const Coverage cross(
      Canvas::Path{{{10, 50}, {200, 50}, {50, -90}, {50, 90}}, {{{255, 255, 255}, 0.4}, 4}});
  EXPECT_EQ(cross.at(20, 50), 0.4);
  EXPECT_EQ(cross.at(50, 50), 0.4);
}

TEST(Raster, BlendsPremultipliedImagesAndCropsThem) {
  Canvas canvas{2, 1, {0, 100, 200}};
  canvas.add(Canvas::Image{-1, 0, 2, 1, {0xffffffff, pack_pixel({51, 0, 0}, 0.2)}});
  EXPECT_EQ(rasterise(canvas), (std::vector<std::uint8_t>{51, 80, 160, 0, 100, 200}));
}

TEST(Raster, KeepsDashesInStepHoweverFarAwayTheyStart) {
  for (const double start : {0.0, -1e3, -1e11}) {
    const Coverage line(Canvas::Path{{{start, 50}, {1e11, 50}}, {white_ink, 2, {}, 10}});
    for (std::size_t x = 5; x < 100; x += 10)
      EXPECT_EQ(line.at(x, 50), x % 20 == 5 ? 1 : 0) << start;
  }
}

TEST(Raster, ClipsHugeShapes) {
  for (const double far : {1e4, 1e8, 1e300, endless}) {
    EXPECT_NEAR(Coverage(Canvas::Path{{{-far, 50}, {far, 50}}, {white_ink, 2}}).area(), 200, 0.1);
    const Canvas::Path half{{{-far, -far}, {far, far}, {-far, far}}, {.fill = white_ink}};
    EXPECT_NEAR(Coverage(half).area(), 5000, 1);
    EXPECT_EQ(Coverage(Canvas::Circle{{0, 0}, far, {white_ink, 1, white_ink, 3}}).area(), 10000);
    EXPECT_EQ(Coverage(Canvas::Text{{far, 50}, "far", 14, white_ink.colour}).area(), 0);
  }
  const Canvas::Circle horizon{{50, 50 + 1e10}, 1e10, {.fill = white_ink}};
  EXPECT_NEAR(Coverage(horizon).area(), 5000, 2);
}

TEST(Raster, DrawsALineThatRetracesItselfTensOfThousandsOfTimes) {
  Canvas::Path scribble{{}, {white_ink, 2}};
  for (int i = 0; i < 20'000; ++i) scribble.points.push_back({i % 2 == 0 ? 48.0 : 52.0, 50});
  scribble.points.push_back({90, 50});
  const Coverage line(scribble);
  EXPECT_EQ(line.at(50, 50), 1);
  EXPECT_EQ(line.at(80, 50), 1);
  EXPECT_NEAR(line.area(), 2 * 42 + pi, 1);
}

TEST(Raster, BreaksALineAtANan) {
  const Canvas::Path line{{{-9, 50}, {30, 50}, {undefined, 0}, {70, 50}, {109, 50}},
                          {white_ink, 2}};
  EXPECT_NEAR(Coverage(line).area(), 120 + pi, 0.3);
  EXPECT_EQ(Coverage(Canvas::Circle{{undefined, 0}, 9, {white_ink, 1, white_ink}}).area(), 0);
  EXPECT_EQ(Coverage(Canvas::Circle{{50, 50}, undefined, {white_ink, 1, white_ink}}).area(), 0);
}

// DejaVu's "I" is a rectangle 1493 units high, from 201 to 403 of its advance of 604.
TEST(Raster, PlacesAndTurnsText) {
  constexpr double unit = 51.2 / 2048;
  Canvas::Text text{{50, 50}, "I", 51.2, white_ink.colour};
  EXPECT_NEAR(Coverage(text).area(), 202 * 1493 * unit * unit, 0.5);
  EXPECT_EQ(Coverage(text).at(57, 20), 1);
  text.align = Canvas::Align::right;
  EXPECT_EQ(Coverage(text).at(42, 20), 1);
  text.upright = true;
  EXPECT_EQ(Coverage(text).at(20, 57), 1);
}

}  // namespace
}  // namespace periapse
