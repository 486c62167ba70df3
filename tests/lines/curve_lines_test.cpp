#include "periapse/lines.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

/// y = base + height sin(2 pi waves t) from x = -400 to 400, in the plane z = 0.
struct Wave final : Curve {
  Wave(double base_line, double amplitude, double count)
      : base(base_line), height(amplitude), waves(count) {}

  [[nodiscard]] double y(double x) const {
    return base + height * std::sin(2 * pi * waves * (x + 400) / 800);
  }
  [[nodiscard]] Vec3 point(double t) const override { return {800 * t - 400, y(800 * t - 400), 0}; }
  [[nodiscard]] double stray(double from, double to) const override {
    return height * std::pow(2 * pi * waves * (to - from), 2) / 8;
  }

  double base;
  double height;
  double waves;
};

/// Seen from above, at one pixel to the metre.
Tessellator draw_wave(const Wave& wave, const LineOptions& options = {}) {
  const std::array<const Curve*, 1> curves = {&wave};
  Tessellator lines;
  must(lines.draw({.eye = {0, 0, 540}, .vertical_fov = pi / 2}, curves, options));
  return lines;
}

double worst_error(const Wave& wave, std::span<const LineVertex> run) {
  double worst = 0;
  for (std::size_t i = 1; i < run.size(); ++i) {
    for (const float share : {0.25F, 0.5F, 0.75F}) {
      const double x = std::lerp(run[i - 1].x, run[i].x, share) - 960;
      worst = std::max(worst, std::abs(540 - std::lerp(run[i - 1].y, run[i].y, share) - wave.y(x)));
    }
  }
  return worst;
}

TEST(CurveLines, ThreePointsInLineOnAnSBendDoNotFoolIt) {
  for (const Wave& wave : {Wave(0, 100, 1), Wave(0, 1, 1), Wave(0, 5, 8)}) {
    EXPECT_LT(worst_error(wave, draw_wave(wave).vertices()), 0.25);
  }
}

TEST(CurveLines, ASpanWithItsEndsAndMiddleOffTheScreenIsStillRefined) {
  const Wave wave(700, 300, 1);
  const Tessellator lines = draw_wave(wave);
  ASSERT_EQ(lines.runs().size(), 1U);
  EXPECT_NEAR(std::ranges::max(lines.vertices(), {}, &LineVertex::y).y, 140, 0.25);
  EXPECT_TRUE(draw_wave(Wave(900, 300, 1)).runs().empty());
}

TEST(CurveLines, ABudgetIsKeptAndSpreadEvenly) {
  const Wave wave(0, 20, 2);
  const Tessellator lines = draw_wave(wave, {.point_budget = 33});
  EXPECT_EQ(lines.vertices().size(), 33U);
  EXPECT_LT(worst_error(wave, lines.vertices()), 1.6);
}

}  // namespace
}  // namespace periapse::testing
