// Missions for which the craft or its path is ill suited: each must end, and spare its fuel.
#include "support/attempt.hpp"

namespace periapse::testing {
namespace {

const std::string tanks_and_engine =
    "{ type = 'fuelTank' }, { type = 'liquidEngine3_v2', stage = 0 }";

TEST(Mishap, AGimbalAloneFliesASmallBurnForLittleMoreThanItsSize) {
  for (const std::string axis : {"normal", "radial", "prograde"}) {
    const Attempt attempt(tanks_and_engine,
                          "orbit.altitude = '2000km'\nnode = [{ after = 100, " + axis + " = -8 }]",
                          "nodes");
    EXPECT_THAT(attempt.story(), HasSubstr("has flown"));
    EXPECT_GT(attempt.spent(), 7);
    EXPECT_LT(attempt.spent(), 20);
  }
}

TEST(Mishap, WhatCannotTurnSaysSoWithItsTanksFull) {
  const Attempt attempt("{ type = 'fuelTank' }, { type = 'liquidEngine_v2', stage = 0 }",
                        "orbit.altitude = '200km'\nnode = [{ after = 100, prograde = 50 }]",
                        "nodes");
  EXPECT_THAT(attempt.story(), HasSubstr("nothing to turn by"));
  EXPECT_EQ(attempt.spent(), 0);
}

/// The rest of an engine's table, under a pod whose wheels give 5 kN m.
Attempt burn_with_engine(const std::string& engine) {
  return {"{ id = 'pod', type = 'mk1pod_v2' }, { type = 'fuelTank_long' }, { stage = 0, " + engine +
              " }, { type = 'rtg', on = 'pod', symmetry = 4 }",
          "orbit.altitude = '2000km'\nnode = [{ after = 600, prograde = 100 }]", "nodes"};
}

void expect_a_gain_of_100(const Attempt& attempt) {
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  EXPECT_LT(attempt.spent(), 103);
  const double mu = body_named("Kerbin").mu;
  const double speed = std::sqrt(mu / 2600e3) + 100;
  EXPECT_NEAR(attempt.vessel().conic.value_or(Conic{}).semi_major_axis(),
              1 / (2 / 2600e3 - speed * speed / mu), 10e3);
}

TEST(Mishap, ThrustThatIsOffCentreIsThrottledToWhatTheWheelsCanHold) {
  // 240 kN at a quarter of a metre is twelve times their torque.
  expect_a_gain_of_100(burn_with_engine("type = 'liquidEngine_v2', offset = [0.3, 0, 0]"));
}

TEST(Mishap, AnEngineThatPushesSidewaysOrBackwardIsAimedAllTheSame) {
  for (const std::string turn : {"[90, 0, 0]", "[0, 70, 0]", "[180, 0, 0]"})
    expect_a_gain_of_100(burn_with_engine("type = 'liquidEngine3_v2', rotation = " + turn));
}

TEST(Mishap, ThrustThatNothingCanBalanceIsNotUsed) {
  const Attempt attempt(
      "{ type = 'fuelTank' }, { type = 'liquidEngine3_v2', stage = 0, offset = [0.5, 0, 0] }",
      "orbit.altitude = '200km'\nnode = [{ after = 100, prograde = 50 }]", "nodes");
  EXPECT_THAT(attempt.story(), HasSubstr("cannot hold its aim with its thrust off centre"));
  EXPECT_EQ(attempt.spent(), 0);
}

TEST(Mishap, ABurnThatTumblesIsGivenUp) {
  const Attempt attempt(
      "{ type = 'mk1pod_v2' }, { type = 'solidBooster_sm_v2', stage = 0, offset = [0.3, 0, 0] }",
      "orbit.altitude = '2000km'\nnode = [{ after = 100, prograde = 300 }]", "nodes");
  EXPECT_THAT(attempt.story(), HasSubstr("it cannot hold its aim, and stops"));
}

TEST(Mishap, ThePushOfThrustersThatTurnItCountsTowardTheBurn) {
  // They are all at one end, and the core's wheels are feeble.
  const Attempt attempt(
      "{ type = 'probeCoreOcto.v2' }, { id = 'top', type = 'RCSTank1-2' }, { type = "
      "'Rockomax64_BW' }, "
      "{ type = 'liquidEngine3_v2', stage = 0 }, { type = 'RCSBlock_v2', on = 'top', symmetry = 4 "
      "}, "
      "{ type = 'rtg', on = 'top', angle = 45, symmetry = 2 }",
      "orbit.altitude = '20000km'\nnode = [{ after = 1000, prograde = -3 }]\nbody = 'Jool'",
      "nodes");
  const double mu = body_named("Jool").mu;
  const Conic conic = attempt.vessel().conic.value_or(Conic{});
  EXPECT_NEAR(std::sqrt(mu * (2 / 26e6 - 1 / conic.semi_major_axis())), std::sqrt(mu / 26e6) - 3,
              0.03);
}

TEST(Mishap, AnIonEngineThatDrainsItsBatteryIsGivenUp) {
  const Attempt attempt(
      "{ type = 'probeCoreOcto.v2' }, { type = 'xenonTank' }, { type = 'ionEngine', stage = 0 }",
      "orbit.altitude = '200km'\nnode = [{ after = 100, prograde = 50 }]", "nodes");
  EXPECT_THAT(attempt.story(), HasSubstr("for its next node"));
  // Its 10 units of charge, at 8.74 a second, give 2 kN to 446 kg; and a slow step more at most.
  EXPECT_LT(attempt.spent(), (10 / 8.74 + 0.1) * 2000 / 446);
  EXPECT_LT(attempt.scenario.world.time().seconds(), 2000);
}

TEST(Mishap, ABurnOfMuchOfARevolutionGainsThePlannedEnergy) {
  const Attempt attempt(
      "{ type = 'mk1pod_v2' }, { type = 'Rockomax64.BW' }, { type = 'microEngine.v2', stage = 0 }",
      "body = 'Mun'\norbit.altitude = '50km'\nnode = [{ after = 100, prograde = 120 }]", "nodes");
  const double mu = body_named("Mun").mu;
  const double speed = std::sqrt(mu / 250e3) + 120;
  EXPECT_NEAR(attempt.vessel().conic.value_or(Conic{}).semi_major_axis(),
              1 / (2 / 250e3 - speed * speed / mu), 500);
}

TEST(Mishap, WithNoParachuteItLandsOnDunaByItsEngine) {
  const Attempt attempt(legged_lander, "body = 'Duna'\norbit.altitude = '60km'", "land");
  EXPECT_THAT(attempt.story(), HasSubstr("is down on Duna"));
  EXPECT_EQ(attempt.vessel().craft->parts.size(), 7U);
}

TEST(Mishap, WhatSkipsOffTheAirBrakesOrSaysSo) {
  // It is past the periapsis, so no plan can deepen its path.
  const std::string place =
      "body = 'Duna'\norbit = { periapsis_altitude = '30km', eccentricity = 3, mean_anomaly = 5 }";
  const std::string heavy =
      "{ type = 'mk1pod_v2' }, { type = 'fuelTank_long' }, { type = 'fuelTank_long' }, { type = "
      "'fuelTank_long' }";
  EXPECT_THAT(Attempt(heavy + ", { type = 'liquidEngine2_v2', stage = 0 }", place, "land").story(),
              HasSubstr("has braked"));
  EXPECT_THAT(Attempt(heavy, place, "land").story(),
              HasSubstr("it skipped off the air, and is leaving Duna"));
}

TEST(Mishap, AnArrivalThatDipsIntoTheAirIsLiftedAndNotLaunched) {
  const Scenario scenario = Attempt::load(
      legged_lander,
      "orbit = { periapsis_altitude = '30km', apoapsis_altitude = '5000km', mean_anomaly = 170 }",
      "nodes");
  const Mission mission =
      must(plan_mission(scenario.world, scenario.active, {.to = body_named("Mun").id}));
  EXPECT_EQ(mission.steps.at(0).kind, StepKind::periapsis);
}

TEST(Mishap, ADescentGoesOnAfterAMoonHasBentIt) {
  const Attempt attempt(legged_lander,
                        "orbit = { periapsis_altitude = '30km', apoapsis_altitude = '11400km', "
                        "argument_of_periapsis = 305, mean_anomaly = 153 }",
                        "land");
  EXPECT_THAT(attempt.story(), AllOf(HasSubstr("waits to pass Mun"), HasSubstr("on Kerbin")));
}

}  // namespace
}  // namespace periapse::testing
