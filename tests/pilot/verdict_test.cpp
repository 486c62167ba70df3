// Each step judges its own result, so a mission needs no goal to fail.
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

struct Judged {
  Scenario scenario;
  Verdict verdict;

  Judged(const std::string& steps, const std::string& vessel, const std::string& system = "kerbol")
      : scenario(must(
            load_scenario(write_file("judged.toml", "system = '" + system + "'\nmission.steps = [" +
                                                        steps + "]\n[[vessel]]\n" + vessel)))),
        verdict(fly_out(scenario.world, scenario.pilot).verdict().value_or(Verdict{})) {}

  [[nodiscard]] VesselStatus vessel() const { return scenario.world.vessel(scenario.active); }
  [[nodiscard]] Conic orbit() const { return vessel().conic.value_or(Conic{}); }
};

std::string craft_key(const std::string& parts) {
  write_file("judged-craft.toml", "part = [" + parts + "]");
  return "craft = 'judged-craft.toml'\n";
}

Verdict fly_trip(World& world, VesselId id, const Itinerary& trip) {
  const ControllerId seat =
      world.add_controller(std::make_unique<Pilot>(id, must(plan_mission(world, id, trip))));
  return fly_out(world, seat).verdict().value_or(Verdict{});
}

TEST(Verdict, ACircleInTheAirIsNoOrbit) {
  const Judged flight(
      "{ do = 'ascend' }, { do = 'transfer', body = 'Duna', altitude = '20km' }, "
      "{ do = 'circularise' }",
      "craft = 'mun-rocket'");
  EXPECT_FALSE(flight.verdict.success);
  EXPECT_THAT(flight.verdict.reason, HasSubstr("a circular orbit"));
}

TEST(Verdict, ALongBurnIsTrimmedUntilTheOrbitIsRound) {
  const Judged flight(
      "{ do = 'circularise' }",
      craft_key("{ type = 'mk1pod_v2' }, { type = 'fuelTank_long' }, "
                "{ type = 'microEngine.v2', stage = 0 }") +
          "body = 'Mun'\norbit = { periapsis_altitude = '100km', eccentricity = 0.6, "
          "mean_anomaly = 180 }");
  EXPECT_TRUE(flight.verdict.success) << flight.verdict.reason;
  EXPECT_LT(flight.orbit().eccentricity(), 0.01);
}

TEST(Verdict, ASolidMotorThatOvershootsIsAFailure) {
  const std::string craft =
      craft_key("{ type = 'mk1pod_v2' }, { type = 'solidBooster.sm.v2', stage = 0 }") +
      "orbit.altitude = '200km'\n";
  EXPECT_THAT(
      Judged("{ do = 'nodes' }", craft + "node = [{ after = 100, prograde = 50 }]").verdict.reason,
      HasSubstr("overshot its next node"));
  EXPECT_FALSE(Judged("{ do = 'apoapsis', altitude = '300km' }", craft).verdict.success);
}

TEST(Verdict, AnInclinationThatCannotBeReachedFailsOnThePad) {
  const Judged flight("{ do = 'ascend', inclination = 10 }",
                      "craft = 'two-stage'\nsurface = { latitude = 40, longitude = 0 }");
  EXPECT_THAT(flight.verdict.reason, HasSubstr("passes over its latitude"));
  EXPECT_EQ(flight.vessel().situation, Situation::landed);
}

TEST(Verdict, ATrimThatIsTooFineToSteerIsLeftPromptly) {
  const std::string craft =
      craft_key("{ type = 'fuelTank' }, { type = 'liquidEngine3_v2', stage = 0 }") +
      "body = 'Earth'\n";
  const Judged near("{ do = 'stage' }, { do = 'ascend', altitude = '200km' }",
                    craft + "orbit = { periapsis_altitude = '200km', apoapsis_altitude = '201km' }",
                    "sol");
  EXPECT_TRUE(near.verdict.success) << near.verdict.reason;
  EXPECT_LT(near.scenario.world.time().seconds(), near.orbit().period());
}

TEST(Verdict, AGasGiantAndAStarHaveNoGround) {
  const Judged jool("{ do = 'land' }", "craft = 'lander'\nbody = 'Jool'\norbit.altitude = '100km'");
  EXPECT_EQ(jool.verdict.reason, "Jool has no ground to land on");
  for (const auto& [body, end] : {std::pair{"Jool", "crushed"}, {"Sun", "burned up"}}) {
    const Judged left("{ do = 'wait', duration = 60 }",
                      "craft = 'lander'\nsurface = { latitude = 0, longitude = 0 }\nbody = '" +
                          std::string(body) + "'");
    EXPECT_EQ(left.vessel().situation, Situation::destroyed);
    EXPECT_THAT(left.verdict.reason, HasSubstr(end));
  }
  const Scenario scenario = must(load_scenario("mun-rocket"));
  EXPECT_THAT(error_of(plan_mission(scenario.world, scenario.active,
                                    {.to = body_named("Jool").id, .land = true})),
              HasSubstr("no ground"));
}

TEST(Verdict, ALanderOnItsSideHasFailedButABarrelHasNot) {
  const std::string stack =
      "part = [{ type = 'probeCoreOcto.v2' }, { id = 'tank', type = 'fuelTank_long' }";
  for (const bool has_legs : {true, false}) {
    World world(still_world());
    const Craft craft = craft_from(
        stack + (has_legs ? ", { type = 'miniLandingLeg', on = 'tank', symmetry = 4 }]" : "]"));
    const VesselId id = add_craft(world, craft, State{{600'001.2, 0, 0}, {}});
    world.advance(30);
    const Verdict verdict = fly_trip(world, id, {.land = true});
    EXPECT_EQ(verdict.success, !has_legs);
    EXPECT_EQ(verdict.reason.starts_with("it has toppled"), has_legs) << verdict.reason;
  }
}

TEST(Verdict, WhatHasLandedAlreadyStaysWhereItIs) {
  Scenario scenario = must(load_scenario("lander"));
  World& world = scenario.world;
  const double mass = world.instruments(scenario.active).mass;
  EXPECT_TRUE(fly_trip(world, scenario.active, {.land = true}).success);
  EXPECT_LT(world.time().seconds(), 1);
  EXPECT_EQ(world.instruments(scenario.active).mass, mass);
}

TEST(Verdict, AThrottleThatWasLeftOpenIsShutBeforeAPlan) {
  Scenario scenario = must(load_scenario(
      write_file("open.toml", "[[vessel]]\ncraft = 'lander'\norbit.altitude = '200km'")));
  World& world = scenario.world;
  const VesselId id = scenario.active;
  must(world.apply(FireStage{id}));
  must(world.apply(SetControls{id, {.throttle = 1}}));
  const Mission mission{{{.kind = StepKind::apoapsis, .altitude = 300e3}}};
  EXPECT_EQ(fly_out(world, world.add_controller(std::make_unique<Pilot>(id, mission))).status(),
            Pilot::Status::succeeded);
  const double hohmann = std::sqrt(kerbin_mu / 800e3) * (std::sqrt(2 * 900.0 / 1700) - 1);
  EXPECT_NEAR(world.instruments(id).delta_v_spent, hohmann, 1);
}

TEST(Verdict, AnEquatorialOrbitIsOutOfReachFromFarNorth) {
  const std::string north = "craft = 'two-stage'\nsurface = { latitude = 30, longitude = 0 }";
  EXPECT_THAT(Judged("{ do = 'ascend', inclination = 0 }", north).verdict.reason,
              HasSubstr("passes over its latitude"));
  EXPECT_TRUE(Judged("{ do = 'ascend' }", north).verdict.success);
}

TEST(Verdict, ACruiseMustReachTheSpeedThatIsAskedFor) {
  const auto cruise_at = [](const std::string& speed) {
    return Judged("{ do = 'cruise', duration = 60, speed = " + speed + " }", "craft = 'aeroplane'")
        .verdict;
  };
  EXPECT_TRUE(cruise_at("200").success);
  EXPECT_THAT(cruise_at("900").reason, HasSubstr("cannot make that 900 m/s"));
  EXPECT_THAT(cruise_at("20").reason, HasSubstr("ground"));
}

TEST(Verdict, ALanderStandsOnGilly) {
  for (const std::string altitude : {"15e3", "20e3", "40e3"}) {
    const Judged flight("{ do = 'land' }",
                        "craft = 'lander'\nbody = 'Gilly'\norbit.altitude = " + altitude);
    EXPECT_TRUE(flight.verdict.success) << altitude << ": " << flight.verdict.reason;
  }
}

}  // namespace
}  // namespace periapse::testing
