// Landings that are aimed at a place, or planned so that the vessel can leave again.
#include <fmt/format.h>

#include "periapse/records.hpp"
#include "support/attempt.hpp"

namespace periapse::testing {
namespace {

/// In m, by the haversine formula. The angles are in degrees.
double miss_from(const Attempt& attempt, double latitude, double longitude) {
  const VesselStatus vessel = attempt.vessel();
  const auto haversine = [](double angle) { return std::pow(std::sin(angle / 2), 2); };
  const double sum = haversine(vessel.surface.latitude - to_radians(latitude)) +
                     std::cos(vessel.surface.latitude) * std::cos(to_radians(latitude)) *
                         haversine(vessel.surface.longitude - to_radians(longitude));
  return 2 * attempt.scenario.world.system()[vessel.body].radius * std::asin(std::sqrt(sum));
}

double miss_from_pad(const Attempt& attempt) { return miss_from(attempt, -0.0972, -74.5577); }

std::string land_at(double latitude, double longitude) {
  return fmt::format("{{ do = 'land', at = [{}, {}] }}", latitude, longitude);
}

TEST(AimedLanding, EndsWithinTwentyMetresOfAnyMarkOnTheMun) {
  Random random(22);
  for (int trial = 0; trial < 8; ++trial) {
    const double inclination = random.uniform(0, 180);
    const double latitude = random.uniform(-1, 1) * (std::min(inclination, 180 - inclination) + 3);
    const double longitude = random.uniform(-180, 180);
    const Attempt attempt("lander",
                          fmt::format("body = 'Mun'\norbit = {{ altitude = {}, inclination = {} }}",
                                      random.uniform(12e3, 80e3), inclination),
                          land_at(std::clamp(latitude, -90.0, 90.0), longitude));
    EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
    EXPECT_LT(miss_from(attempt, latitude, longitude), 20) << trial;
    // Orbital speed at the ground is 571 m/s, and it waits for the mark to come under its orbit.
    EXPECT_LT(attempt.spent(), 900) << attempt.story();
  }
}

TEST(AimedLanding, ABoosterFliesBackToThePad) {
  const Attempt attempt(must(load_scenario("boost-back")));
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  EXPECT_LT(miss_from_pad(attempt), 20);
  EXPECT_EQ(attempt.vessel().craft->parts.size(), 9U);
}

TEST(AimedLanding, ACapsuleAllowsForDragAndComesDownOnThePadUnderItsParachute) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1pod_v2" }, { type = "HeatShield1" }, { type = "Decoupler_1", stage = 1 },
    { type = "fuelTankSmall" }, { type = "liquidEngine3_v2", stage = 2 }, { type = "parachuteSingle", above = "pod", stage = 0 })",
      "orbit = { altitude = '90km', inclination = 20 }", "{ do = 'land', at = 'pad' }");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  EXPECT_LT(miss_from_pad(attempt), 50);
}

TEST(AimedLanding, ALanderHopsToABaseAndStandsClearOfIt) {
  const Attempt attempt(
      "lander",
      "body = 'Mun'\nsurface = { latitude = 1, longitude = 10 }\n"
      "[[vessel]]\ncraft = 'base'\nbody = 'Mun'\nsurface = { latitude = 2, longitude = 12 }",
      "{ do = 'land', at = 'Base' }");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  EXPECT_THAT(miss_from(attempt, 2, 12), AllOf(::testing::Gt(10), ::testing::Lt(50)));
  EXPECT_EQ(count_of(attempt.events, EventKind::collision), 0);
}

TEST(AimedLanding, ARocketHopsThroughTheAirNearOrFar) {
  for (const auto& [craft, longitude] : {std::pair{"booster", -74.1}, {"two-stage", -60.0}}) {
    const Attempt attempt(craft, "", land_at(0, longitude));
    EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
    EXPECT_LT(miss_from(attempt, 0, longitude), 300) << craft;
  }
}

TEST(AimedLanding, ATripByWayOfAnOrbitClimbsIntoAPlaneThatPassesOverItsPlace) {
  const Scenario scenario = must(load_scenario("mun-rocket"));
  const Place far_north{Place::Kind::point, to_radians(60), to_radians(100)};
  const Mission mission =
      must(plan_mission(scenario.world, scenario.active, {.land = true, .at = far_north}));
  ASSERT_EQ(mission.steps.size(), 2U);
  EXPECT_EQ(mission.steps[0].inclination, far_north.latitude);
}

TEST(AimedLanding, AMissIsAFailureThatGivesItsSize) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1pod_v2" }, { type = "parachuteSingle", above = "pod", stage = 0 })",
      "surface = { latitude = 0, longitude = -75.5, height = 3000 }",
      "{ do = 'land', at = 'pad' }");
  // 0.947 degrees of a circle of 600 km.
  EXPECT_THAT(attempt.story(), HasSubstr("it is down on Kerbin, but 99"));
  EXPECT_FALSE(attempt.has_succeeded());
}

TEST(AimedLanding, ASnapshotInTheMiddleOfTheSearchGoesOnWithTheSameBits) {
  Scenario unbroken = must(load_scenario("boost-back"));
  unbroken.world.advance(0.3);
  Scenario restored =
      must(load_scenario(write_file("search.snapshot", must(snapshot_bytes(unbroken)))));
  unbroken.world.advance(120);
  restored.world.advance(120);
  EXPECT_GT(unbroken.world.instruments(unbroken.active).delta_v_spent, 500);
  EXPECT_EQ(must(snapshot_bytes(restored)), must(snapshot_bytes(unbroken)));
}

TEST(PlannedLanding, ItKeepsItsOnlyEngineThoughItsLegsAreAbove) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1pod_v2" }, { type = "advSasModule" }, { type = "Decoupler_1", stage = 0 },
    { type = "fuelTankSmall" }, { type = "liquidEngine3_v2", stage = 1 }, { type = "miniLandingLeg", on = "pod", symmetry = 3 })",
      "body = 'Minmus'\norbit.altitude = '15km'", "{ do = 'land' }, { do = 'ascend' }");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
}

TEST(PlannedLanding, ItStaysInOrbitIfOnlyItsCapsuleCouldLand) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1pod_v2" }, { type = "HeatShield1" }, { type = "Decoupler_1", stage = 0 },
    { type = "Rockomax32_BW" }, { type = "microEngine_v2", stage = 1 }, { type = "parachuteSingle", above = "pod", stage = 0 })",
      "orbit.altitude = '80km'", "{ do = 'land' }, { do = 'ascend' }");
  EXPECT_THAT(attempt.story(), HasSubstr("it stays in orbit"));
  EXPECT_EQ(attempt.spent(), 0);
}

std::string duna_lander(const std::string& crew) {
  return "{ id = 'pod', type = 'mk1pod_v2', crew = [" + crew + R"(] }, { type = "advSasModule" },
    { id = "tank", type = "Rockomax8BW" }, { type = "liquidEngine2-2_v2", stage = 1 },
    { type = "landingLeg1-2", on = "tank", height = -0.3, symmetry = 4 },
    { type = "parachuteRadial", on = "pod", symmetry = 4, stage = 0 })";
}

TEST(PlannedLanding, ParachutesThatALaterLandingNeedsAreUsedOnlyIfTheCrewCanRepackThem) {
  const auto cost_of_landing = [](const std::string& crew, const char* remark) {
    Scenario scenario = Attempt::load(
        duna_lander(crew), "body = 'Duna'\norbit.altitude = '60km'",
        "{ do = 'land' }, { do = 'wait', duration = '2y' }, { do = 'ascend' }, { do = 'land' }");
    const Attempt attempt(std::move(scenario));
    EXPECT_THAT(attempt.story(), HasSubstr(remark));
    EXPECT_EQ(std::ranges::count_if(attempt.vessel().craft->parts,
                                    [](const Part& part) {
                                      const auto canopy = part.state<Parachute>();
                                      return canopy.is_spent || canopy.is_armed;
                                    }),
              0);
    return attempt.spent();
  };
  EXPECT_LT(cost_of_landing("{ role = 'engineer', stars = 1 }", "repack 4 parachutes"),
            cost_of_landing("{ role = 'pilot', stars = 2 }", "is down on Duna"));
}

TEST(Repacking, TakesAnAbleCrewThatCanGoOutside) {
  const auto repack = [](const std::string& crew, const std::string& place) {
    Scenario scenario = Attempt::load(duna_lander(crew), place, "land");
    const PartId canopy = scenario.world.vessel(scenario.active).craft->parts.back().id;
    const auto done =
        scenario.world.apply(PerformAction{scenario.active, canopy, "parachute", "repack"});
    return done ? "" : done.error().message;
  };
  EXPECT_EQ(repack("{ role = 'engineer', stars = 1 }", ""), "");
  EXPECT_THAT(repack("{ role = 'engineer', stars = 0 }", ""), HasSubstr("nobody aboard"));
  EXPECT_THAT(repack("{ role = 'tourist' }", ""), HasSubstr("nobody aboard"));
  EXPECT_THAT(repack("{}", "surface = { latitude = 0, longitude = 0, height = 900 }"),
              HasSubstr("cannot go out"));
}

TEST(PlannedLanding, ACanopyOpensThroughABayAboveIt) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1-3pod" }, { type = "ServiceBay.125.v2", above = "pod" },
    { type = "parachuteRadial", on = "pod", height = 0.23, symmetry = 4, stage = 0 })",
      "surface = { latitude = 0, longitude = -75, height = 4000 }", "land");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
}

}  // namespace
}  // namespace periapse::testing
