#include <algorithm>
#include <array>
#include <set>

#include "celestial/spin.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

using Triple = std::array<double, 3>;

/// Measured on maps exported from the game, by area and on dry land.
struct Figures {
  const char* body;
  Triple heights;  // m: the 5th, 50th and 95th percentiles
  double highest;
  Triple slopes;  // degrees: the 50th, 90th and 99th
  double span;    // m across which those are taken
  Triple relief;  // m, r.m.s., between places 2, 8 and 32 km apart
  double sea;     // share of the surface
};

constexpr std::array<Figures, 15> game_figures{{
    {"Kerbin", {40, 560, 2090}, 6740, {3, 10, 31}, 1800, {190, 440, 730}, 0.52},
    {"Mun", {1480, 3380, 5370}, 7060, {7, 19, 33}, 600, {220, 490, 960}, 0},
    {"Minmus", {0, 2390, 4510}, 5110, {10, 24, 38}, 400, {350, 990, 1770}, 0},
    {"Duna", {1090, 3540, 5520}, 8240, {6, 12, 19}, 1000, {170, 490, 1210}, 0},
    {"Ike", {2890, 6000, 9350}, 12710, {8, 16, 23}, 800, {240, 810, 2200}, 0},
    {"Eve", {80, 1010, 2800}, 7410, {4, 9, 20}, 2200, {160, 460, 810}, 0.35},
    {"Gilly", {2490, 3930, 5610}, 6390, {19, 33, 42}, 200, {510, 1260, 1520}, 0},
    {"Moho", {220, 2580, 4810}, 6780, {6, 15, 26}, 1500, {210, 470, 960}, 0},
    {"Dres", {190, 1660, 3820}, 5680, {8, 15, 24}, 400, {210, 550, 1000}, 0},
    {"Laythe", {50, 1230, 3770}, 6080, {9, 19, 30}, 1500, {300, 880, 1570}, 0.94},
    {"Vall", {860, 2960, 5830}, 8000, {6, 16, 30}, 1800, {260, 820, 1760}, 0},
    {"Tylo", {690, 3190, 7850}, 12930, {5, 12, 21}, 1900, {190, 580, 1280}, 0},
    {"Bop", {5530, 11840, 18000}, 21770, {20, 33, 43}, 400, {570, 2000, 4800}, 0},
    {"Pol", {680, 1560, 3130}, 4890, {15, 30, 44}, 300, {390, 860, 1080}, 0},
    {"Eeloo", {800, 1580, 2330}, 3860, {4, 9, 15}, 600, {120, 330, 560}, 0},
}};

/// A Fibonacci lattice, whose quantiles settle far sooner than those of random places.
Vec3 even_direction(int index, int count) {
  return direction_of(std::asin(1 - (2.0 * index + 1) / count), index * 2.399963229728653);
}

Triple quantiles_of(std::vector<double> values, Triple shares) {
  std::ranges::sort(values);
  for (double& share : shares)
    share = values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
  return shares;
}

Figures measure_stand_in(const Figures& game) {
  const World world(rugged_kerbol());
  const Body& body = world.system()[must(world.system().find(game.body))];
  const auto ground = world.ground(body.id);
  const auto surface = [&](Vec3 up, Vec3 heading, double distance) {
    const double angle = distance / body.radius;
    return std::max(0.0, ground->at(up * std::cos(angle) + heading * std::sin(angle)).height);
  };
  const auto count = static_cast<int>(12'000 / (1 - game.sea));
  Random random(1);
  Figures found{game.body, {}, ground->highest(), {}, game.span, {}, 0};
  std::vector<double> heights;
  std::vector<double> slopes;
  for (int i = 0; i < count; ++i) {
    const Vec3 up = even_direction(i, count);
    const double height = ground->at(up).height;
    if (height < 0) continue;
    heights.push_back(height);
    const Vec3 heading = normalized(cross(up, random.direction()));
    const auto rise = [&](Vec3 way) {
      return surface(up, way, game.span / 2) - surface(up, way, -game.span / 2);
    };
    slopes.push_back(
        to_degrees(std::atan(std::hypot(rise(heading), rise(cross(up, heading))) / game.span)));
    for (std::size_t k = 0; k < 3; ++k)
      found.relief[k] += std::pow(surface(up, heading, 2e3 * std::pow(4, k)) - height, 2);
  }
  const auto dry = static_cast<double>(heights.size());
  for (double& relief : found.relief) relief = std::sqrt(relief / dry);
  found.heights = quantiles_of(heights, {0.05, 0.5, 0.95});
  found.slopes = quantiles_of(slopes, {0.5, 0.9, 0.99});
  found.sea = 1 - dry / count;
  return found;
}

TEST(StandIn, HasTheGamesStatisticsWithinFifteenPercent) {
  for (const Figures& game : game_figures) {
    SCOPED_TRACE(game.body);
    const Figures found = measure_stand_in(game);
    for (std::size_t k = 0; k < 3; ++k) {
      EXPECT_NEAR(found.heights[k], game.heights[k], 0.15 * game.heights[k]);
      EXPECT_NEAR(found.slopes[k], game.slopes[k], 0.15 * game.slopes[k]);
      EXPECT_NEAR(found.relief[k], game.relief[k], 0.15 * game.relief[k]);
    }
    EXPECT_NEAR(found.highest, game.highest, 0.15 * game.highest);
    EXPECT_NEAR(found.sea, game.sea, 0.02);
  }
}

GroundPoint stock_ground(std::string_view body, double latitude, double longitude) {
  static const World world(rugged_kerbol());
  return world.ground_at(must(world.system().find(body)),
                         {to_radians(latitude), to_radians(longitude)});
}

TEST(StandIn, KerbinHasItsLaunchSitesItsCoastAndItsRidge) {
  EXPECT_EQ(stock_ground("Kerbin", -0.0972, -74.5577).height, 72);
  EXPECT_EQ(stock_ground("Kerbin", 45.29, 136.11).height, 735);
  EXPECT_EQ(stock_ground("Kerbin", -6.56, -143.95).height, 820);
  EXPECT_EQ(stock_ground("Kerbin", -6.56, -143.95).biome->name, "Deserts");
  for (const auto [longitude, height] :
       {std::array{-75.4, 225.0}, {-77, 500}, {-78.7, 940}, {-79.7, 5160}})
    EXPECT_NEAR(stock_ground("Kerbin", -0.1, longitude).height, height, 1) << longitude;
  EXPECT_NEAR(stock_ground("Kerbin", 10, 0).height, -1125.7, 0.1);
  for (int step = 0; step < 700; ++step) {
    EXPECT_GT(stock_ground("Kerbin", -0.1, -74.37 - step * 0.01).height, 0) << step;
    EXPECT_LT(stock_ground("Kerbin", -0.1, -74.33 + step * 0.01).height, 0) << step;
  }
  EXPECT_EQ(stock_ground("Kerbin", -0.1, -70).biome->name, "Water");
  EXPECT_EQ(stock_ground("Kerbin", -0.1, -79.7).biome->name, "Mountains");
}

TEST(StandIn, KerbinsEquatorIsMostlyWetWhereTheGamesIs) {
  constexpr std::array<std::array<double, 2>, 8> seas{{{-128.2, -114.6},
                                                       {-106.8, -89.3},
                                                       {-74.3, -42.4},
                                                       {-37.1, -12.7},
                                                       {-6.7, 0.5},
                                                       {6.7, 17.1},
                                                       {112.4, 118.3},
                                                       {123.3, 176.5}}};
  int agreed = 0;
  for (int tenth = -1800; tenth < 1800; ++tenth) {
    const double longitude = tenth / 10.0;
    const bool is_sea = std::ranges::any_of(
        seas, [&](const auto& sea) { return longitude > sea[0] && longitude < sea[1]; });
    agreed += is_sea == (stock_ground("Kerbin", -0.1, longitude).height < 0) ? 1 : 0;
  }
  EXPECT_GT(agreed, 0.9 * 3600);
}

TEST(StandIn, MinmusHasFlatsAtExactlyZero) {
  for (const auto [latitude, longitude] :
       {std::array{-9.8, 1.8}, {-1, -94.5}, {20.1, -178.7}, {27.1, 148}, {11, -44.4}}) {
    const GroundPoint ground = stock_ground("Minmus", latitude + 2, longitude);
    EXPECT_EQ(ground.height, 0);
    EXPECT_EQ(ground.slope, 0);
    EXPECT_THAT(ground.biome->name, HasSubstr("Flats"));
  }
}

TEST(StandIn, EverySolidBodyHasOneAndEachOfItsBiomesOccurs) {
  constexpr int count = 10'000;
  for (const char* name : {"kerbol", "sol"}) {
    const World world(must(load_system(name)));
    for (const Body& body : world.system().bodies()) {
      EXPECT_EQ(world.highest_ground(body.id) > 1000, body.terrain.is_solid) << body.name;
      if (!body.terrain.is_solid) continue;
      std::set<std::string> missing;
      for (const Biome& biome : body.terrain.biomes) missing.insert(biome.name);
      for (int i = 0; i < count && !missing.empty(); ++i)
        missing.erase(world.ground_toward(body.id, even_direction(i, count)).biome->name);
      EXPECT_THAT(missing, ::testing::IsEmpty()) << body.name;
    }
  }
}

TEST(StandIn, NoPeakIsCutOffFlat) {
  constexpr int count = 20'000;
  const World world(must(load_system("sol")));
  const auto earth = world.ground(world.system().home());
  for (int i = 0; i < count; ++i)
    ASSERT_LT(earth->at(even_direction(i, count)).height, earth->highest());
}

TEST(StandIn, ItsGradientIsThatOfItsHeights) {
  const World world(rugged_kerbol());
  Random random(2);
  for (const Body& body : world.system().bodies()) {
    const auto ground = world.ground(body.id);
    const double step = 1e-3 / body.radius;
    int wrong = 0;
    for (int i = 0; i < 300; ++i) {
      const Vec3 up = random.direction();
      const Vec3 way = normalized(cross(up, random.direction()));
      const double rise = ground->at(normalized(up + way * step)).height -
                          ground->at(normalized(up - way * step)).height;
      wrong += std::abs(rise - dot(ground->at(up).gradient, way) * 2 * step) > 1e-6 ? 1 : 0;
    }
    EXPECT_LE(wrong, 1) << body.name;  // a step may straddle a crest
  }
}

TEST(StandIn, ASmallerBodyShrinksItWholeAndALargerOneStretchesIt) {
  const auto mun_of = [](const std::string& radius) {
    const World world(must(load_system(write_file(
        "resized.toml", "base = 'kerbol'\n[[body]]\nname = 'Mun'\nradius = " + radius))));
    return world.ground_at(must(world.system().find("Mun")), {0.3, 1.1});
  };
  const GroundPoint stock = stock_ground("Mun", to_degrees(0.3), to_degrees(1.1));
  EXPECT_NEAR(mun_of("2000").height, stock.height / 100, 1e-6);
  EXPECT_NEAR(mun_of("2000").slope, stock.slope, 1e-9);
  EXPECT_NEAR(mun_of("400000").height, stock.height, 1e-6);
}

}  // namespace
}  // namespace periapse::testing
