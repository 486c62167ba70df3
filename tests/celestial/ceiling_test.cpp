// Every kind of ground must stay under its own ceilings, and they must close in on it.
#include "celestial/ground/first_contact.hpp"
#include "celestial/spin.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

constexpr double mun_radius = 200e3;

/// A chord of `distance` from `up`, in some direction.
Vec3 at_chord(Vec3 up, double distance, Random& random) {
  const double angle = 2 * std::asin(distance / 2);
  return up * std::cos(angle) + normalized(cross(up, random.direction())) * std::sin(angle);
}

/// Tries regions of every size, with their middles within `spread` of `focus`.
void expect_sound_ceilings(const GroundModel& ground, double radius, Vec3 focus, double spread,
                           int regions = 400) {
  Random random(3);
  for (int region = 0; region < regions; ++region) {
    const Vec3 up = at_chord(focus, random.log_uniform(spread * 1e-4, spread), random);
    const double distance = random.log_uniform(0.1 / radius, std::min(1.9, 4 * spread));
    const double ceiling = ground.ceiling(up, distance);
    ASSERT_LE(ceiling, ground.highest() + 1e-6);
    for (int i = 0; i < 12; ++i) {
      const double share = i % 2 == 0 ? 1 : random.uniform();
      const double height = ground.at(at_chord(up, distance * share, random)).height;
      ASSERT_LE(height, ceiling + 1e-6) << up << " within " << distance;
      ASSERT_GE(height, ground.lowest() - 1e-6);
    }
    ASSERT_LT(ground.ceiling(up, 1e-4 / radius), ground.at(up).height + 0.1) << up;
  }
}

TEST(Ceiling, HoldsOverEveryStandIn) {
  const World world(rugged_kerbol());
  Random random(4);
  for (const Body& body : world.system().bodies()) {
    SCOPED_TRACE(body.name);
    expect_sound_ceilings(*world.ground(body.id), body.radius, random.direction(), 1.9);
  }
  const Body& kerbin = body_named("Kerbin");
  expect_sound_ceilings(*world.ground(kerbin.id), kerbin.radius,
                        direction_of(0, to_radians(-74.56)), 0.2, 2000);
}

TEST(Ceiling, HoldsOverMapsOfAnyLayoutAtThePolesAndTheDateLine) {
  Random random(5);
  for (const auto [columns, rows, offset] :
       {std::array{1.0, 1.0, 0.5}, {3, 2, 0}, {203, 101, 1}, {256, 128, 0.5}}) {
    HeightMap map{
        static_cast<std::size_t>(columns), static_cast<std::size_t>(rows), {}, {}, offset, offset};
    map.heights.resize(map.columns * map.rows);
    for (float& height : map.heights)
      height = static_cast<float>(random.log_uniform(1, 3000) - 500);
    Body body;
    body.radius = mun_radius;
    body.terrain.map = std::make_shared<const HeightMap>(map);
    for (const Vec3 focus : {Vec3{0, 0, 1}, {0, 0, -1}, {-1, 0, 0}})
      expect_sound_ceilings(*Relief(body).model(), mun_radius, focus, 1);
  }
}

/// The Mun, pulled to places from 3 m to 30 km apart, up and down.
struct PulledMun {
  Relief natural = rugged_kerbol()->reliefs()[body_named("Mun").id.index()];
  Relief pulled = natural;
  std::vector<std::pair<LevelGround, Vec3>> pulls;

  PulledMun() {
    Random random(6);
    for (int i = 0; i < 30; ++i) {
      const double apart = random.log_uniform(3, 30e3);
      const Vec3 up = at_chord({1, 0, 0}, apart / mun_radius, random);
      const LevelGround site{"", std::asin(up.z), std::atan2(up.y, up.x),
                             1500 + apart * random.uniform(-0.04, 0.1), 3};
      pulls.emplace_back(site, at_chord(up, 0.2, random));
      pulled.pull(site, pulls.back().second);
    }
  }
};

TEST(Ceiling, HoldsOverPulledGround) {
  expect_sound_ceilings(*PulledMun().pulled.model(), mun_radius, {1, 0, 0}, 0.5, 2000);
}

TEST(Pull, EachKeepsItsOwnHeightAndSlopeAndNoneMakesANewPeak) {
  const PulledMun mun;
  for (const auto& [site, normal] : mun.pulls) {
    const GroundSample ground = mun.pulled.at(direction_of(site.latitude, site.longitude));
    EXPECT_NEAR(ground.height, site.altitude, 1e-6);
    EXPECT_LT(length(ground.normal - normal), 1e-6);
  }
  EXPECT_EQ(mun.pulled.highest(), mun.natural.highest());
  EXPECT_EQ(mun.pulled.at({0, 1, 0}).height, mun.natural.at({0, 1, 0}).height);
}

TEST(Pull, OfSmallDebrisNearALargeVesselMakesNoCone) {
  Relief relief = rugged_kerbol()->reliefs()[body_named("Mun").id.index()];
  const double metre = 1 / mun_radius;
  relief.pull({"", 0, 0, 5000, 10}, {1, 0, 0});
  relief.pull({"", 0, 400 * metre, 5080, 1}, direction_of(0, 400 * metre));
  EXPECT_NEAR(relief.at(direction_of(0, 440 * metre)).height, 5080, 10);
}

TEST(Pull, OfKilometresLeavesNeitherAConeNorAPit) {
  const Relief& natural = rugged_kerbol()->reliefs()[body_named("Mun").id.index()];
  const double before = natural.at({1, 0, 0}).height;
  for (const double altitude : {before / 3, (before + 2 * natural.highest()) / 3}) {
    Relief pulled = natural;
    pulled.pull({"", 0, 0, altitude, 3}, {1, 0, 0});
    Random random(7);
    double added = 0;
    for (int i = 0; i < 2000; ++i) {
      const Vec3 up = at_chord({1, 0, 0}, random.uniform(100, 40e3) / mun_radius, random);
      added = std::max(added, elementary::angle_between(pulled.at(up).normal, up) -
                                  elementary::angle_between(natural.at(up).normal, up));
    }
    EXPECT_LT(to_degrees(added), 18);
    EXPECT_NEAR(pulled.at(at_chord({1, 0, 0}, 300 / mun_radius, random)).height, altitude, 100);
  }
}

TEST(GroundRay, StopsWhereSmallStepsFirstGoUnderground) {
  const World world(rugged_kerbol(), Time(5000));
  const Body& mun = world.system()[must(world.system().find("Mun"))];
  const auto gap = [&](Vec3 position) {
    const SurfacePoint point = mun.surface_point(position, world.time());
    return point.altitude - world.ground_height(mun.id, point);
  };
  Random random(8);
  int hits = 0;
  for (int i = 0; i < 40; ++i) {
    const Vec3 up = random.direction();
    const Ray ray{up * (mun.radius - gap(up * mun.radius) + 30),
                  normalized(at_chord(up, random.uniform(1.35, 1.55), random))};
    const auto distance = world.distance_to_ground(mun.id, ray);
    for (int metre = 0; metre < std::min(distance.value_or(infinity), 3e3); metre += 2)
      ASSERT_GT(gap(ray.origin + ray.direction * metre), -0.01);
    if (distance) {
      EXPECT_NEAR(gap(ray.origin + ray.direction * *distance), 0, 1e-6);
    }
    hits += distance ? 1 : 0;
  }
  EXPECT_GT(hits, 20);
  EXPECT_FALSE(world.distance_to_ground(mun.id, {{3e5, 0, 0}, {1, 0, 0}}));
  EXPECT_NEAR(World(kerbol()).distance_to_ground(mun.id, {{3e5, 0, 0}, {-1, 0, 0}}).value_or(0),
              1e5, 1e-6);
}

}  // namespace
}  // namespace periapse::testing
