#include "charts/globe.hpp"

#include <cmath>

#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

constexpr double plateau_radius = 125e3;  // m

/// A body of 100 km under 25 km of ground, red about zero longitude, which turns in 400 s.
World plateau_world() {
  SystemDefinition definition = kerbol()->definition();
  BodyDefinition& mun = definition.bodies[must(kerbol()->find("Mun")).index()];
  mun.radius = 100e3;
  mun.tidally_locked = false;
  mun.rotation_period = 400;
  mun.initial_rotation = 0;
  mun.terrain.map = std::make_shared<const HeightMap>(HeightMap{2, 1, {25e3, 25e3}});
  mun.terrain.biomes = {{.name = "Red", .colour = {200, 0, 0}, .radius = 0.5},
                        {.name = "Blue", .colour = {0, 0, 200}}};
  return World(must(System::create(std::move(definition))));
}

TEST(Globe, ShowsTheGroundAtItsHeightAndAsItIsTurned) {
  const World world = plateau_world();
  const Vec3 eye{0, 1000e3, 0};
  const Frustum frustum({.eye = eye, .up = {0, 0, 1}, .width = 200, .height = 200}, 0);
  const auto paint = [&](double seconds) {
    const TurnedGround ground(world, must(world.system().find("Mun")), Time(seconds));
    return paint_globe({ground, -eye, {0, 1, 0}, 0}, frustum, 200, 200).value_or(Canvas::Image());
  };
  const auto is_red_in_the_middle = [](const Canvas::Image& image) {
    const int middle = (100 - image.top) * image.width + 100 - image.left;
    const std::uint32_t pixel = image.pixels.at(static_cast<std::size_t>(middle));
    return ((pixel >> 16U) & 255U) > (pixel & 255U);
  };
  EXPECT_FALSE(is_red_in_the_middle(paint(0)));
  EXPECT_TRUE(is_red_in_the_middle(paint(100)));
  EXPECT_FALSE(is_red_in_the_middle(paint(300)));

  double area = 0;
  for (const std::uint32_t pixel : paint(0).pixels) area += (pixel >> 24U) / 255.0;
  const double radius = frustum.focal_length() * std::tan(std::asin(plateau_radius / length(eye)));
  EXPECT_NEAR(std::sqrt(area / pi), radius, 0.1);
}

TEST(Globe, ItsHeightsHideWhatIsBehindThemButNotWhatStandsOnThem) {
  const World world = plateau_world();
  const Globe globe{{world, must(world.system().find("Mun")), {}}, {1e9, 0, 0}, {}, 0};
  EXPECT_TRUE(globe.hides(globe.centre + Vec3{1e6, 0, plateau_radius - 1000}));
  EXPECT_FALSE(globe.hides(globe.centre + Vec3{1e6, 0, plateau_radius + 1000}));
  EXPECT_FALSE(globe.hides(globe.centre + Vec3{-plateau_radius, 0, 0}));
}

}  // namespace
}  // namespace periapse::testing
