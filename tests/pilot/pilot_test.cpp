#include "support/flights.hpp"

namespace periapse::testing {
namespace {

const Pilot& fly_trip(Scenario& scenario, const Itinerary& trip) {
  World& world = scenario.world;
  return fly_out(world, world.add_controller(std::make_unique<Pilot>(
                            scenario.active, must(plan_mission(world, scenario.active, trip)))));
}

void expect_circle(const Scenario& scenario, double altitude) {
  const VesselStatus vessel = scenario.world.vessel(scenario.active);
  const double radius = scenario.world.system()[vessel.body].radius + altitude;
  EXPECT_NEAR(vessel.conic.value_or(Conic{}).periapsis(), radius, 2000);
  EXPECT_NEAR(vessel.conic.value_or(Conic{}).apoapsis(), radius, 2000);
}

TEST(Pilot, FliesToTheMunAndBack) {
  Scenario scenario = must(load_scenario("mun-mission"));
  World& world = scenario.world;
  std::vector<BodyId> landings;
  while (world.next_tick(scenario.pilot) != Time::never()) {
    for (const Event& event : world.advance(5000)) {
      const bool is_down = event.kind == EventKind::landed || event.kind == EventKind::splashed;
      if (event.vessel == scenario.active && is_down) landings.push_back(event.body);
      EXPECT_FALSE(event.vessel == scenario.active && event.kind == EventKind::part_broken);
    }
  }
  EXPECT_EQ(pilot_of(world, scenario.pilot).status(), Pilot::Status::succeeded);
  EXPECT_THAT(landings, ElementsAre(body_named("Mun").id, body_named("Kerbin").id));
  EXPECT_EQ(world.vessel(scenario.active).craft->parts[0].type->name, "mk1pod.v2");
  // The players' delta-v map adds up to about 5,900 m/s.
  EXPECT_NEAR(world.instruments(scenario.active).delta_v_spent, 5900, 400);
}

TEST(Pilot, LeavesForTheMunAtTheFirstWindow) {
  Scenario scenario = must(load_scenario("mun-mission"));
  // The ascent takes 4 minutes, and a window comes each revolution of 31.
  scenario.world.advance(45 * 60);
  EXPECT_GT(scenario.world.vessel(scenario.active).conic.value_or(Conic{}).apoapsis(), 9e6);
}

TEST(Pilot, LandsOnMinmusAndReturns) {
  Scenario scenario = must(load_scenario("mun-rocket"));
  const Pilot& pilot =
      fly_trip(scenario, {.to = body_named("Minmus").id, .land = true, .returns = true});
  EXPECT_EQ(pilot.status(), Pilot::Status::succeeded) << pilot.remarks().back().text;
}

TEST(Pilot, ReachesTheHeightAndInclinationAskedFor) {
  for (const auto& [altitude, degrees] : {std::pair{75e3, 90.0}, {400e3, 28.0}, {120e3, 170.0}}) {
    Scenario scenario = must(load_scenario("mun-rocket"));
    fly_trip(scenario, {altitude, to_radians(degrees)});
    expect_circle(scenario, altitude);
    const Conic orbit = scenario.world.vessel(scenario.active).conic.value_or(Conic{});
    EXPECT_NEAR(to_degrees(orbit.elements_at({}).inclination), degrees, 0.5);
  }
}

TEST(Pilot, TakesRealRocketsToOrbit) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string name :
       {"game/Ships/VAB/Kerbal X", "game/Ships/VAB/Dynawing", "craft/krpc/LaunchIntoOrbit",
        "craft/kmarzec/Aquila 5", "craft/lazarus/Zvezda", "craft/career/Duna Explorar-1"}) {
    SCOPED_TRACE(name);
    Scenario scenario = must(load_scenario(corpus_path(name + ".craft")));
    EXPECT_EQ(fly_trip(scenario, {100e3}).status(), Pilot::Status::succeeded);
    expect_circle(scenario, 100e3);
  }
}

TEST(Pilot, TheAeroplaneTakesOffAndHoldsLevelFlight) {
  Scenario scenario =
      must(load_scenario(write_file("level.toml", R"(vessel = [{ craft = "aeroplane" }]
    mission.steps = [{ do = "cruise", altitude = 2000, speed = 200, heading = 30, duration = 60 }])")));
  EXPECT_EQ(fly_out(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded);
  const VesselStatus plane = scenario.world.vessel(scenario.active);
  const Vec3 velocity = scenario.world.instruments(scenario.active).surface_velocity;
  const Vec3 up = normalized(plane.state.position);
  EXPECT_EQ(plane.craft->parts.size(), 13U);
  EXPECT_NEAR(plane.surface.altitude, 2000, 10);
  EXPECT_NEAR(dot(velocity, up), 0, 0.5);
  EXPECT_NEAR(length(velocity), 200, 5);
  EXPECT_NEAR(dot(normalized(velocity), any_perpendicular(up)), 0.5, 0.02);
}

TEST(Pilot, ANodeFlownWithAFiniteBurnGivesThePlannedOrbit) {
  write_file(
      "tug.toml",
      R"(part = [{ type = "mk1pod_v2" }, { type = "fuelTank" }, { type = "liquidEngine3_v2", stage = 0 }])");
  Scenario scenario =
      must(load_scenario(write_file("node.toml", R"(mission.steps = [{ do = "nodes" }]
    [[vessel]]
    craft = "tug.toml"
    orbit.altitude = "200km"
    node = [{ after = 900, prograde = 400, normal = 50 }, { after = 9000, radial = 30 }])")));
  World& world = scenario.world;
  const Conic planned = world.predict(scenario.active, {Time(1e4)}, world.nodes(scenario.active))
                            .patches.back()
                            .orbit.conic;
  EXPECT_EQ(fly_out(world, scenario.pilot).status(), Pilot::Status::succeeded);
  const Conic flown = world.vessel(scenario.active).conic.value_or(Conic{});
  EXPECT_NEAR(flown.apoapsis(), planned.apoapsis(), 1000);
  EXPECT_NEAR(flown.periapsis(), planned.periapsis(), 1000);
  EXPECT_LT(length(flown.normal() - planned.normal()), 1e-3);
}

TEST(Pilot, SaysWhyItFails) {
  const auto failure = [](const std::string& parts) {
    Scenario scenario = standing("part = [{ type = 'mk1pod_v2' }, " + parts + "]");
    const Pilot& pilot = fly_trip(scenario, {80e3});
    EXPECT_EQ(pilot.status(), Pilot::Status::failed);
    return pilot.remarks().back().text;
  };
  EXPECT_THAT(failure("{ type = 'fuelTank' }, { type = 'liquidEngine2_v2', stage = 0 }"),
              ::testing::MatchesRegex("out of fuel [0-9]+ m/s short of orbit"));
  EXPECT_THAT(failure("{ type = 'fuelTank' }"), HasSubstr("no engine"));
  EXPECT_THAT(failure("{ type = 'Rockomax32.BW' }, { type = 'liquidEngine3_v2', stage = 0 }"),
              HasSubstr("does not lift off"));
}

TEST(Pilot, JudgesTheGoalAndTheTimeLimit) {
  const auto last_word = [](const std::string& mission) {
    Scenario scenario = must(
        load_scenario(write_file("goal.toml",
                                 "vessel = [{ craft = 'two-stage', orbit.altitude = 9e4 "
                                 "}]\n[mission]\nsteps = [{ do = 'wait', duration = '1h' }]\n" +
                                     mission)));
    return fly_out(scenario.world, scenario.pilot).remarks().back().text;
  };
  EXPECT_THAT(last_word("goal = { body = 'kerbin', lowest_periapsis = '89km' }"),
              HasSubstr("has flown"));
  EXPECT_THAT(last_word("goal.lowest_periapsis = '91km'"), HasSubstr("outside the bounds"));
  EXPECT_THAT(last_word("goal.situation = 'landed'"), HasSubstr("ends orbiting at Kerbin"));
  EXPECT_THAT(last_word("time_limit = '10m'"), HasSubstr("out of time"));
}

TEST(Pilot, AMissionsMistakesAreNamedWithTheirLine) {
  const auto error = [](const std::string& step) {
    return error_of(load_scenario(write_file(
        "bad.toml", "vessel = [{ craft = 'two-stage' }]\n[mission]\nsteps = [" + step + "]")));
  };
  EXPECT_THAT(error("{ do = 'asend' }"),
              AllOf(HasSubstr("bad.toml:3"), HasSubstr("did you mean \"ascend\"")));
  EXPECT_THAT(error("{ do = 'transfer', body = 'Munn' }"), HasSubstr("did you mean \"Mun\""));
  EXPECT_THAT(error("{ do = 'land', altitude = 5 }"), HasSubstr("altitude"));
  EXPECT_THAT(error("{ do = 'wait' }"), HasSubstr("duration"));
  EXPECT_THAT(error("{ do = 'dock' }"), HasSubstr("target"));
  EXPECT_THAT(error("{ do = 'rendezvous', target = 'Mir' }"), HasSubstr("Mir"));
  EXPECT_THAT(error("{ do = 'dock', target = '#1' }"), HasSubstr("its own target"));
}

}  // namespace
}  // namespace periapse::testing
