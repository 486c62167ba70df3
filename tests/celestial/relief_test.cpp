#include "celestial/ground/relief.hpp"

#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

constexpr double globe_radius = 200e3;

Vec3 toward(double latitude, double longitude) {
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

Vec3 toward(const LevelGround& site) { return toward(site.latitude, site.longitude); }

/// `metres` from `up`, in some direction.
Vec3 beside(Vec3 up, double metres, Random& random, double radius = globe_radius) {
  return normalized(up + normalized(cross(up, random.direction())) * (metres / radius));
}

Relief relief_of(HeightMap map = {}) {
  Body body;
  body.radius = globe_radius;
  if (map.rows > 0) body.terrain.map = std::make_shared<const HeightMap>(std::move(map));
  return Relief(body);
}

Relief rough_relief(Random& random) {
  HeightMap map{64, 32, std::vector<float>(2048)};
  for (float& height : map.heights) height = static_cast<float>(random.uniform(-1000, 3000));
  return relief_of(map);
}

/// On the equator, `east` metres from zero longitude.
LevelGround site_at(double east, double altitude, double radius) {
  return {"", 0, east / globe_radius, altitude, radius};
}

double height_at(const Relief& relief, double east) {
  return relief.at(toward(0, east / globe_radius)).height;
}

/// Hundreds of discs that crowd together but do not touch, on peaks and under the sea.
std::vector<LevelGround> crowded_sites(Random& random) {
  std::vector<LevelGround> sites(400);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const std::size_t row = i / 20;
    sites[i] = {"", 0.5 + static_cast<double>(row) * 1e-3, 1 + static_cast<double>(i % 20) * 1e-3,
                random.uniform(-200, 4000), random.uniform(10, 70)};
  }
  return sites;
}

TEST(Relief, IsTheSphereByDefault) {
  for (const Relief& relief : {relief_of(), Relief(body_named("Mun"))}) {
    EXPECT_EQ(relief.at({0, 3e5, 0}).height, 0);
    EXPECT_EQ(relief.at({0, 3e5, 0}).normal, (Vec3{0, 1, 0}));
    EXPECT_EQ(relief.highest(), 0);
  }
}

TEST(Relief, ThePadStandsWithinTheRunwaysDisc) {
  const Relief kerbin(body_named("Kerbin"));
  const Vec3 pad = toward(to_radians(-0.0972), to_radians(-74.5577));
  Random random(1);
  EXPECT_EQ(kerbin.at(beside(pad, 149, random, 600e3)).height, 72);
  EXPECT_NEAR(kerbin.at(beside(pad, 160, random, 600e3)).height, 71, 1e-4);
  for (int east = 0; east < 3000; east += 50) {
    const Vec3 up = toward(to_radians(-0.0486), to_radians(-74.7244) + east / 600e3);
    EXPECT_EQ(kerbin.at(up).height, 69);
    EXPECT_LT(length(kerbin.at(up).normal - up), 1e-15);
  }
  EXPECT_EQ(kerbin.at(beside(pad, 6000, random, 600e3)).height, 0);
  EXPECT_EQ(kerbin.highest(), 72);
}

TEST(Relief, SkirtsSlopeOneInTenEitherWay) {
  for (const double altitude : {100.0, -100.0}) {
    Relief relief = relief_of();
    const Relief before = relief;
    relief.add(site_at(0, altitude, 50));
    EXPECT_NEAR(height_at(relief, 550), altitude / 2, 1e-3);
    EXPECT_EQ(height_at(relief, 1051), 0);
    EXPECT_EQ(relief.highest(), std::max(altitude, 0.0));
    EXPECT_EQ(height_at(before, 0), 0);
  }
}

TEST(Relief, AMapOfATenDegreeSlopeHasThatNormal) {
  const double rise = std::tan(to_radians(10)) * globe_radius * pi / 180;  // in a cell of 1 degree
  HeightMap eastward{360, 180, std::vector<float>(64800)};
  HeightMap northward = eastward;
  for (std::size_t i = 0; i < eastward.heights.size(); ++i) {
    const std::size_t row = i / 360;
    eastward.heights[i] = static_cast<float>((static_cast<double>(i % 360) - 179.5) * rise);
    northward.heights[i] = static_cast<float>((89.5 - static_cast<double>(row)) * rise);
  }
  const double sine = std::sin(to_radians(10));
  const double cosine = std::cos(to_radians(10));
  EXPECT_LT(length(relief_of(eastward).at({1, 0, 0}).normal - Vec3{cosine, -sine, 0}), 1e-7);
  EXPECT_LT(length(relief_of(northward).at({1, 0, 0}).normal - Vec3{cosine, 0, -sine}), 1e-7);
  EXPECT_NEAR(relief_of(eastward).at(toward(0.3, to_radians(2.25))).height, 2.25 * rise, 1e-3);
}

TEST(Relief, AMapWrapsAtTheDateLineAndClosesAtThePoles) {
  const Relief relief = relief_of({4, 2, {10, 0, 0, 30, -8, -8, -8, -8}});
  EXPECT_NEAR(relief.at(toward(pi / 4, to_radians(-135))).height, 10, 1e-12);
  EXPECT_NEAR(relief.at(toward(pi / 4, pi)).height, 20, 1e-12);
  EXPECT_NEAR(relief.at(toward(pi / 4, -pi)).height, 20, 1e-12);
  EXPECT_NEAR(relief.at(toward(pi / 2 - 1e-9, 2)).height, 10, 1e-6);
  EXPECT_EQ(relief.at({0, 0, 1}).normal, (Vec3{0, 0, 1}));
  EXPECT_EQ(relief.at({0, 0, -1}).height, -8);
  EXPECT_EQ(relief.highest(), 30);
}

TEST(Relief, EachOfManySitesKeepsItsHeight) {
  Random random(2);
  for (Relief relief : {relief_of(), rough_relief(random)}) {
    const std::vector<LevelGround> sites = crowded_sites(random);
    for (const LevelGround& site : sites) relief.add(site);
    for (const LevelGround& site : sites) {
      for (const double share : {0.0, 0.5, 0.999, 0.999}) {
        ASSERT_EQ(relief.at(beside(toward(site), share * site.radius, random)).height,
                  site.altitude);
      }
    }
  }
}

TEST(Relief, OverlappingDiscsKeepTheirCentres) {
  Relief relief = relief_of();
  relief.add(site_at(90, 500, 30));
  relief.add(site_at(0, 100, 100));
  EXPECT_EQ(height_at(relief, 61), 500);
  EXPECT_EQ(height_at(relief, 29), 100);
  relief.add(site_at(9000, 20, 50));
  relief.add(site_at(9010, 22, 50));
  EXPECT_EQ(height_at(relief, 9003), 20);
  EXPECT_EQ(height_at(relief, 9007), 22);
}

TEST(Relief, ASiteLeavesDistantMountainsAlone) {
  Random random(3);
  const Relief wild = rough_relief(random);
  Relief tamed = wild;
  tamed.add(site_at(0, 0, 50));
  for (int i = 0; i < 100; ++i) {
    const Vec3 up = beside({1, 0, 0}, 3000, random);
    EXPECT_EQ(tamed.at(up).height, wild.at(up).height);
  }
}

/// Each step's chord must lie in the tangent plane at one of its ends, unless it spans a crease;
/// there it may be no steeper than the ground on either side.
void expect_continuous_walk(const Relief& relief, Vec3 up, Vec3 heading, double stride) {
  constexpr int steps = 20'000;
  const auto steepness = [](const GroundSample& ground, Vec3 at) {
    return length(cross(ground.normal, at)) / dot(ground.normal, at);
  };
  int creases = 0;
  for (int i = 0; i < steps; ++i) {
    const Vec3 next = normalized(up + heading * (stride / globe_radius));
    const GroundSample from = relief.at(up);
    const GroundSample to = relief.at(next);
    const Vec3 chord = next * (globe_radius + to.height) - up * (globe_radius + from.height);
    creases += std::abs(dot(normalized(chord), from.normal + to.normal)) > 1e-3 ? 1 : 0;
    ASSERT_LE(std::abs(to.height - from.height),
              1.1 * stride * std::max(steepness(from, up), steepness(to, next)));
    ASSERT_LE(to.height, relief.highest());
    up = next;
  }
  EXPECT_LT(creases, steps / 100);
}

TEST(Relief, IsContinuousAndItsNormalsAreTrue) {
  Random random(4);
  for (Relief relief : {relief_of(), rough_relief(random)}) {
    const std::vector<LevelGround> sites = crowded_sites(random);
    for (const LevelGround& site : sites) relief.add(site);
    for (int walk = 0; walk < 8; ++walk) {
      const Vec3 start = toward(sites[random.below(sites.size())]);
      expect_continuous_walk(relief, start, normalized(cross(start, random.direction())), 0.02);
    }
    expect_continuous_walk(relief, toward(0.5, 1), {1, 0, 0}, 3);     // out over the skirts
    expect_continuous_walk(relief, toward(1.5, 0), {-1, 0, 0}, 2);    // over the pole
    expect_continuous_walk(relief, toward(0.2, 3.1), {0, -1, 0}, 2);  // over the date line
  }
}

}  // namespace
}  // namespace periapse::testing
