// The keys of an ascent's profile, the search for the cheapest, and the account of its losses.
#include <fmt/format.h>

#include "periapse/telemetry.hpp"
#include "support/attempt.hpp"

namespace periapse::testing {
namespace {

struct WatchedAscent {
  Scenario scenario;
  Telemetry telemetry;

  WatchedAscent(const std::string& craft, const std::string& place, const std::string& keys)
      : scenario(Attempt::load(craft, place, "{ do = 'ascend'" + keys + " }")),
        telemetry(scenario.world, scenario.active) {
    while (scenario.world.next_tick(scenario.pilot) != Time::never()) {
      scenario.world.advance_to(telemetry.next_time());
      telemetry.observe(scenario.world);
    }
    EXPECT_EQ(pilot_of(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded) << keys;
  }

  [[nodiscard]] double peak(const auto& read) const {
    double most = 0;
    for (const Telemetry::Sample& sample : telemetry.samples()) most = std::max(most, read(sample));
    return most;
  }
  [[nodiscard]] AscentLosses losses() const {
    return ascent_losses(scenario.world.system(), telemetry).back();
  }
};

TEST(AscentProfile, ItsLimitsAreKept) {
  const WatchedAscent ascent("lifter", "", ", max_pressure = 12e3, max_acceleration = 20");
  EXPECT_LT(ascent.peak([](const auto& it) { return it.dynamic_pressure; }), 1.25 * 12e3);
  EXPECT_NEAR(ascent.peak([](const auto& it) { return it.thrust / it.mass; }), 20, 1);
}

TEST(AscentProfile, ALaterTurnLosesMoreToGravityAndLessToTheAir) {
  const AscentLosses early = WatchedAscent("mun-rocket", "", ", turn_shape = 0.42").losses();
  const AscentLosses late = WatchedAscent("mun-rocket", "", ", turn_shape = 0.9").losses();
  EXPECT_GT(late.gravity, early.gravity + 50);
  EXPECT_LT(late.air, early.air);
  for (const AscentLosses& it : {early, late})
    EXPECT_NEAR(it.speed + it.gravity + it.air + it.steering, it.spent, 10);
}

TEST(AscentProfile, WithNoAirTheSpeedGainedIsThatOfTheOrbitLessTheGrounds) {
  const WatchedAscent ascent("lander", "body = 'Mun'\nsurface = { latitude = 0, longitude = 20 }",
                             ", altitude = '20km'");
  const Body& mun = body_named("Mun");
  const AscentLosses losses = ascent.losses();
  EXPECT_NEAR(losses.speed, std::sqrt(mun.mu / 220e3) - 2 * pi * 220e3 / mun.rotation_period, 2);
  EXPECT_EQ(losses.air, 0);
  EXPECT_NEAR(losses.speed + losses.gravity + losses.steering, losses.spent, 5);
}

TEST(AscentProfile, TheOptimisedOneIsCheaperAndItsRemarkCanBeFlownAgain) {
  const std::string place = "body = 'Duna'\nsurface = { latitude = 0, longitude = 20 }";
  const Attempt usual(legged_lander, place, "ascend");
  const Attempt best(legged_lander, place, "{ do = 'ascend', optimise = true }");
  ASSERT_TRUE(usual.has_succeeded() && best.has_succeeded()) << best.story();
  EXPECT_LT(best.spent(), usual.spent() - 10);

  const std::string story = best.story();
  const std::size_t start = story.find(": ") + 2;
  const Attempt again(
      legged_lander, place,
      fmt::format("{{ do = 'ascend', {} }}", story.substr(start, story.find('\n') - start)));
  EXPECT_NEAR(again.spent(), best.spent(), 1);
}

}  // namespace
}  // namespace periapse::testing
