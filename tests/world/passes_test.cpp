#include "periapse/passes.hpp"

#include <map>

#include "periapse/observation.hpp"
#include "support/flights.hpp"
#include "support/shells.hpp"
#include "support/thread_executor.hpp"

namespace periapse::testing {
namespace {

VesselId add_object(World& world, const Placement& placement, const char* body = "Kerbin") {
  return must(world.apply(AddVessel{"object", must(world.system().find(body)), placement}));
}

Conic circle_of(double radius, double inclination, double phase) {
  return must(Conic::from_elements(kerbin_mu, {radius, 0, inclination, 0, 0, phase}));
}

/// How many of `passes` hold a pair at `time`, whose range there is `range`.
int count_holding(std::span<const Pass> passes, Time time, double range) {
  int count = 0;
  for (const Pass& pass : passes) {
    if (time < pass.start || time > pass.end) continue;
    EXPECT_LE(pass.closest.distance, range + 1e-3);
    ++count;
  }
  return count;
}

using PassesByPair = std::map<std::array<VesselId, 2>, std::vector<Pass>>;

void expect_held_now(const World& world, PassesByPair& passes, double within) {
  std::vector<Neighbour> all;
  locate_vessels(world, {world.system().home(), {}}, infinity, all);
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double range = length(all[i].position - all[j].position);
      const std::array pair = {all[j].vessel, all[i].vessel};
      if (range > within && !passes.contains(pair)) continue;
      ASSERT_EQ(count_holding(passes[pair], world.time(), range), range <= within ? 1 : 0)
          << j << " and " << i << " at " << world.time().seconds();
    }
  }
}

/// Advances the world itself, and measures every pair at each step. Returns the passes.
std::vector<Pass> check_by_sampling(World world, double within, double duration, double step) {
  const std::vector<Pass> passes = must(find_passes(world, {within, duration}));
  EXPECT_TRUE(std::ranges::is_sorted(passes, {}, &Pass::start));
  PassesByPair by_pair;
  for (const Pass& pass : passes) by_pair[pass.vessels].push_back(pass);
  for (int i = 0; i * step <= duration && !::testing::Test::HasFailure(); ++i) {
    world.advance_to(Time(i * step));
    expect_held_now(world, by_pair, within);
  }
  return passes;
}

TEST(Passes, OppositeCirclesMeetAsTheLawOfCosinesSays) {
  World world(must(load_system()));
  const double inner = 1e6;
  const double outer = inner + 300;
  add_object(world, circle_of(inner, 0, 0));
  add_object(world, circle_of(outer, pi, -1));
  const double speed = std::sqrt(kerbin_mu / inner) + std::sqrt(kerbin_mu / outer);
  const double rate = std::sqrt(kerbin_mu / inner) / inner + std::sqrt(kerbin_mu / outer) / outer;
  const double half = 2 * std::asin(400 / (2 * std::sqrt(inner * outer))) / rate;
  const std::vector<Pass> passes = must(find_passes(world, {500, 100 * 2 * pi / rate}));
  ASSERT_EQ(passes.size(), 100U);
  for (double turns = 0; const Pass& pass : passes) {
    const double time = (1 + 2 * pi * turns++) / rate;
    EXPECT_NEAR(pass.start.seconds(), time - half, 1e-6);
    EXPECT_NEAR(pass.end.seconds(), time + half, 1e-6);
    EXPECT_NEAR(pass.closest.time.seconds(), time, 1e-6);
    EXPECT_NEAR(pass.closest.distance, 300, 1e-6);
    EXPECT_NEAR(pass.closest.speed, speed, 1e-6);
  }
  EXPECT_TRUE(must(find_passes(world, {299.99, 1e6})).empty());
}

TEST(Passes, AFormationIsOnePass) {
  World world(must(load_system()));
  for (const double phase : {0.0, 0.0, 1e-4}) add_object(world, circle_of(1e6, 1, phase));
  const std::vector<Pass> passes = must(find_passes(world, {101, 1e5}));
  ASSERT_EQ(passes.size(), 3U);
  for (const Pass& pass : passes) {
    EXPECT_EQ(std::pair(pass.start, pass.end), std::pair(Time(), Time(1e5)));
    EXPECT_NEAR(pass.closest.distance, pass.vessels[1].value == 2 ? 0 : 100, 1e-4);
  }
}

TEST(Passes, AreThoseOfDenseSamplesAmongOrbitsThatCrossAndCrash) {
  World world(must(load_system()));
  Random random(4);
  for (int i = 0; i < 40; ++i) {
    const double eccentricity = random.uniform(0, 0.3);
    const Elements orbit =
        random.orbit(random.uniform(5.5e5, 8e5), eccentricity, i < 15 ? 0.02 : pi);
    add_object(world, must(Conic::from_elements(kerbin_mu, orbit)));
  }
  EXPECT_GT(check_by_sampling(world, 1e5, 8000, 2).size(), 40U);
}

TEST(Passes, RunOnAcrossTheEdgeOfASphereOfInfluence) {
  World world(must(load_system()));
  const Body& mun = world.system()[must(world.system().find("Mun"))];
  Random random(9);
  for (int i = 0; i < 20; ++i) {
    const State near_edge{Vec3{0, 0, mun.soi_radius - 1e5} + random.direction() * 9e4,
                          Vec3{0, 0, 100} + random.direction() * 40};
    add_object(world, near_edge, "Mun");
  }
  EXPECT_GT(check_by_sampling(world, 8e4, 4000, 2).size(), 40U);
  EXPECT_GT(count_of(world.advance(4000), EventKind::soi_exit), 15);
}

TEST(Passes, JoinVesselsAtDifferentMoonsIfTheDistanceIsThatGreat) {
  World world(must(load_system()));
  add_object(world, State{{3e5, 0, 0}, {0, 470, 0}}, "Mun");
  add_object(world, State{{1e5, 0, 0}, {0, 130, 0}}, "Minmus");
  add_object(world, circle_of(7e6, 0.5, 0));
  EXPECT_GT(check_by_sampling(world, 4.3e7, 1e6, 500).size(), 10U);
}

TEST(Threads, FindTheSamePassesAndThoseOfOneVessel) {
  World serial(must(load_system()));
  World parallel(must(load_system()), {}, std::make_shared<ThreadExecutor>(4));
  for (const Elements& orbit : random_shell(300)) {
    for (World* world : {&serial, &parallel})
      add_object(*world, must(Conic::from_elements(kerbin_mu, orbit)));
  }
  std::vector<Pass> passes = must(find_passes(serial, {5000, 20'000}));
  ASSERT_GT(passes.size(), 100U);
  EXPECT_EQ(pass_table(serial, must(find_passes(parallel, {5000, 20'000}))),
            pass_table(serial, passes));
  const VesselId one = passes[50].vessels[1];
  std::erase_if(passes, [&](const Pass& it) { return std::ranges::count(it.vessels, one) == 0; });
  EXPECT_EQ(pass_table(serial, must(find_passes(serial, {5000, 20'000, one}))),
            pass_table(serial, passes));
}

TEST(Passes, RefuseWhatIsPastALimit) {
  World world(must(load_system()));
  for (const double within : {0.0, -1.0, infinity, std::nan("")})
    EXPECT_FALSE(find_passes(world, {within, 1}));
  for (const double duration : {0.0, 2e9, std::nan("")})
    EXPECT_FALSE(find_passes(world, {1, duration}));
  EXPECT_FALSE(find_passes(world, {1, 1, VesselId{1}}));
  EXPECT_TRUE(must(find_passes(world, {1, 1})).empty());
  for (const Elements& orbit : random_shell(1500))
    add_object(world, must(Conic::from_elements(kerbin_mu, orbit)));
  const auto passes = find_passes(world, {1e7, 1});
  ASSERT_FALSE(passes);
  EXPECT_THAT(passes.error().message, ::testing::HasSubstr("over 1,000,000 passes"));
}

}  // namespace
}  // namespace periapse::testing
